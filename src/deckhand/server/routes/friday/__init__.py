"""Friday's pages and routes."""
