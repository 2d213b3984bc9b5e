tier: MAY
id: debate-medium
action: Run a design debate
description: Design debate
details: Two agents argue for and against the plan, and report where they still disagree.
