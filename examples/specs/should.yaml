tier: SHOULD
id: build-qa-large
action: Run QA verification
description: QA verification
details: Replays a day of recorded traffic against the new build. It takes about four minutes.
risk: A fault between two services would first show in production.
