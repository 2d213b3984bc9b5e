# Try: holdpoint finish examples/flows/brainstorm.yaml
session_id: tool-library-07
iteration: 6
phase: CONVERGENT
ems:
  initial: 31
  axes: # With no global score, it is worked out from these.
    clarity: 88
    depth: 72
    coverage: 80
    decisions: 70
    actionability: 48
decisions:
  - Members book a tool for three days at most
  - A deposit is held only for power tools
open_threads:
  - Who pays when a tool breaks in normal use?
brief_v0: Neighbours should be able to borrow tools from a shared shed.
hmw_questions:
  - How might we get tools back on time without fines?
techniques_applied: [Five Whys, Reverse brainstorming, MoSCoW]
