"""Prints a sign-in code from the reference network's owner portal, at PIRCAN_URL."""

import json
import os
from http.client import HTTPConnection
from urllib.parse import urlsplit

if __name__ == "__main__":
    connection = HTTPConnection(urlsplit(os.environ["PIRCAN_URL"]).netloc, timeout=10)
    connection.request("GET", "/owner", headers={"Accept": "application/json"})
    print(json.load(connection.getresponse())["code"])
