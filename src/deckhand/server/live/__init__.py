"""Tables and rooms in real time, and the lines by which browsers follow them."""
