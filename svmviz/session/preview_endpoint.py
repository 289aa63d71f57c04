"""Sends the export dialog's preview the very pictures that the export will photograph."""

import secrets

from svmviz.export.plan import Plan
from svmviz.export.plan_frames import PlanFrames
from svmviz.export.shots import FRAME_RATE, shots
from svmviz.player.assets import lab_assets
from svmviz.player.protocol import Reply, Request
from svmviz.session.endpoint import unless_held
from svmviz.session.runs import Scheduler


class PreviewEndpoint:
    """It takes no edits, and the Lab behind it keeps the session."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self._frames, self._shots = plan, PlanFrames(plan), shots(plan)
        self._rev = secrets.token_hex(8)

    def respond(self, request: Request, scheduler: Scheduler) -> Reply:
        plan, frames, rev = self.plan, self._frames, self._rev
        wanted, static_data = [n for n in request.frames if 0 <= n < len(self._shots)], None
        if request.rev != rev:
            # The start of a run shows little, so the preview opens on its first step.
            steps = (n for n, shot in enumerate(self._shots) if shot.frame and shot.glide is None)
            wanted = [next(steps, 0)]
            static_data = frames.static_data() | {
                "resolution": plan.options.resolution,
                "durations": [1000 * shot.length / FRAME_RATE for shot in self._shots],
                "plays": plan.format in ("gif", "mp4"),
                "poster": wanted[0],
            }
        return Reply(
            id=request.id,
            rev=rev,
            assets=unless_held(lab_assets, plan.look, request),
            static_data=static_data,
            frames={str(n): frames.picture(self._shots[n]) for n in scheduler.in_time(wanted)},
            templates=frames.markup.templates,
        )
