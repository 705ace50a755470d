"""Private: the web server. The pages' addresses are public; all under /_api is not."""
