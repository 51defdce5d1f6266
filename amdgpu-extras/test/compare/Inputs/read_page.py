"""Prints the tags of the page on standard input, and then the text of each name in it."""

import sys
from html.parser import HTMLParser


class Page(HTMLParser):
    tags, names, in_name = set(), set(), False

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.in_name = ("class", "name") in attributes

    def handle_data(self, data):
        if self.in_name:
            self.names.add(data)


sys.stdin.reconfigure(encoding="utf-8")
sys.stdout.reconfigure(encoding="utf-8")
Page().feed(sys.stdin.read())
print(" ".join(sorted(Page.tags)), *sorted(Page.names), sep="\n")
