"""Friday's environment in compiled code, on top of the coach's model."""
