"""The browser's end of a widget's messages."""

import json


def sent_back(widget, message, buffers=()):
    """What the widget sends in answer, as (message, buffers)."""
    sent = []
    widget.send = lambda content, buffers=(): sent.append((content, buffers))
    widget._handle_custom_msg(message, [memoryview(each) for each in buffers])
    return sent


class View:
    def __init__(self, widget, name="first"):
        self.widget, self.name, self.seq, self.rev = widget, name, 0, None

    def tell(self, kind, *buffers, **more):
        return sent_back(self.widget, {"kind": kind, "view": self.name, **more}, buffers)

    def ask(self, **request):
        *self.notices, (_, [reply]) = self.tell("request", request={"rev": self.rev} | request)
        reply = json.loads(reply)
        self.rev = reply["rev"]
        return reply

    def edit(self, kind, **more):
        self.seq += 1
        reply = self.ask(edits=[{"seq": self.seq, "edit": {"kind": kind, **more}}])
        assert reply["refusals"] == []
        return reply

    def set(self, name, value):
        return self.edit("set", name=name, value=value)
