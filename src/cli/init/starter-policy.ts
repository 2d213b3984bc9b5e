/** It names the tools of all three agents, so that one file serves them all. */
export const STARTER_POLICY = `# What a coding agent may do here without asking. Each command in a shell line, and each
# file that is written, takes the first rule that matches. A call takes the strictest tier:
#   free  no question        SHOULD  asks, and Enter says yes
#   deny  never runs         MUST    asks for an explicit yes
# Try a line with: holdpoint explain 'git status && git push'

journal: ~/.holdpoint # where requests and answers are recorded
deadline: 30m # a call that nobody has answered by then is refused

rules:
  # What is hard to undo.
  - run: ["git push --force *", "git push -f *"]
    tier: deny
    reason: Do not rewrite shared history. Push a new branch instead.
  - run: ["git push *", "git reset --hard *", "git clean *", "rm -r *", "sudo *", "npm publish *"]
    tier: MUST
  - write: ["**/.git/**", "**/.env*"]
    tier: MUST

  # Reading, planning and editing in this folder. The agent's own permissions still apply.
  - run: "git --output* *" # with this option, a command that reads also writes
    tier: SHOULD
  - run: ["git status *", "git diff *", "git log *", "git show *"]
    tier: free
  - run: ["cd *", "pwd", "ls *", "cat *", "head *", "tail *", "wc *", "grep *", "echo *"]
    tier: free
  - write: "**"
    tier: free
  - tool: [Read, Grep, Glob, Agent, Skill, ToolSearch, TodoWrite, "Task*", "*PlanMode"] # Claude Code
    tier: free
  - tool: [update_plan, view_image] # Codex
    tier: free
  - tool: [read_file, read_many_files, list_directory, grep_search, write_todos, update_topic, ask_user, "*_plan_mode"] # Gemini CLI
    tier: free

  # A test run executes whatever the agent has written, so free it only if you accept that.
  # - { run: "npm test *", tier: free }

otherwise: SHOULD
`;
