"""A student without a browser, who speaks to the server as the Lab's player does."""

import asyncio
import json
import random
import time
from typing import Any

import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from svmviz.io import links
from svmviz.io.scene_file import SavedScene
from svmviz.model.scene import Scene

PAUSE = (3, 7)  # seconds from one edit to the next
SPEED = 2  # steps a second, the player's default
AHEAD = 9  # frames, as in player.js
MOST_ADDED = 20


class Student:
    def __init__(self, address: str, scene: Scene, seed: int) -> None:
        self._address, self._dice = address.replace("http", "ws", 1), random.Random(seed)
        self._query = f"scene={links.packed(SavedScene(scene))}"
        self.points: list[list[float]] = scene.points.rows.tolist()  # as they should be
        self._first = len(self.points)
        self.edit_times: list[tuple[float, float]] = []  # when, and how long it took
        self.stalls: list[float] = []  # how long playback waited for a frame
        self._fragment, self.answered_at = "", 0.0
        self._holdings: dict[str, Any] = {}
        self._widget, self._seq, self._held, self._steps = "", 0, set[int](), 0

    async def connect(self) -> None:
        self._socket = await websockets.connect(
            f"{self._address}/_stcore/stream",
            max_size=None,
            compression=None,
            proxy=None,
            ping_interval=None,
        )
        await self._settled(await self._ask())

    async def _ask(self, **request: Any) -> dict[str, Any]:
        message = BackMsg()
        message.rerun_script.query_string = self._query
        if self._widget:
            message.rerun_script.fragment_id = self._fragment
            state = message.rerun_script.widget_states.widgets.add(id=self._widget)
            request |= self._holdings | {"id": str(self._dice.random())}
            state.json_value = json.dumps({"request": request})
        await self._socket.send(message.SerializeToString())

        reply = None
        while True:
            news = ForwardMsg.FromString(
                await asyncio.wait_for(self._socket.recv(decode=False), 60)
            )
            element = news.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(f"The server raised {element.exception.type}")
            found = json.loads(element.bidi_component.bytes or "null")
            if found and "ack" in found:
                reply, self._widget = found, element.bidi_component.id
                self._fragment = news.delta.fragment_id
                self.answered_at = time.perf_counter()
            if reply and news.HasField("script_finished"):
                return self._taken_in(reply)

    def _taken_in(self, reply: dict[str, Any]) -> dict[str, Any]:
        if reply["assets"]:
            self._holdings["assets"] = reply["assets"]["name"]
        if reply["settings"]:
            self._holdings["settings"] = reply["settings"]["stamp"]
        saved = reply["saved"]
        self._holdings |= {"rev": reply["rev"], "visit": saved["visit"], "parts": [*saved["parts"]]}
        if shown := reply["staticData"]:
            # This is what shows a lost edit, or a point of somebody else's.
            assert shown["points"] == self.points, "the server has other points than the student"
            self._held, self._steps = set(), shown.get("steps", 0)
        self._held |= set(map(int, reply.get("frames", ())))
        return reply

    async def _settled(self, reply: dict[str, Any]) -> None:
        while reply["busy"]:
            reply = await self._ask()

    async def edit(self, step: int | None = None) -> None:
        """Adds a point, or takes the last one away."""
        edit: dict[str, Any]
        if len(self.points) - self._first > self._dice.uniform(0, MOST_ADDED):
            edit = {"kind": "remove", "index": len(self.points) - 1, "from": self.points.pop()}
        else:
            place = [round(self._dice.uniform(-2, 2), 3) for _ in range(2)]
            self.points.append([*place, self._dice.choice([-1, 1])])
            edit = {"kind": "add", "to": self.points[-1]}
        self._seq += 1
        start = time.perf_counter()
        reply = await self._ask(
            edits=[{"seq": self._seq, "edit": edit}], showing=[] if step is None else [step]
        )
        assert (reply["ack"], bool(reply["staticData"])) == (self._seq, True), "an edit was lost"
        await self._settled(reply)
        self.edit_times.append((start, self.answered_at - start))

    async def _fetch_around(self, k: int) -> None:
        ahead = range(k + 1, min(k + AHEAD, self._steps + 1) + 1)
        if not self._held.issuperset([k, *ahead[: AHEAD // 3]]):
            await self._ask(frames=[t for t in (k, *ahead) if t not in self._held])

    async def work(self, seconds: float) -> None:
        """Plays the run all the time, over and over, and edits it every few seconds."""
        end, k = time.perf_counter() + seconds, 1
        await asyncio.sleep(self._dice.uniform(0, PAUSE[0]))
        while time.perf_counter() < end:
            await self.edit(k)
            next_edit = time.perf_counter() + self._dice.uniform(*PAUSE)
            while (start := time.perf_counter()) < min(next_edit, end):
                k = min(k, self._steps)
                await self._fetch_around(k)
                await asyncio.sleep(max(start + 1 / SPEED - time.perf_counter(), 0))
                k = k % max(self._steps, 1) + 1
                self.stalls.append(time.perf_counter() - start - 1 / SPEED)

    async def leave(self) -> None:
        await self._socket.close()
