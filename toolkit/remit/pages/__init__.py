"""The plain data behind the HTML report and the site."""
