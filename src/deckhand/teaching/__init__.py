"""Private: what Friday teaches with. Every sentence comes from the cards or the coach's numbers."""
