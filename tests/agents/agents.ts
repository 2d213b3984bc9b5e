// How each real agent is started with no person at it, a dummy key and a model on loopback.
export const AGENTS = {
  "claude-code": {
    settings: ".claude/settings.json",
    shell: (command) => ({ tool: "Bash", input: { command, description: "A step" } }),
    write: (path) => ({ tool: "Write", input: { file_path: path, content: "text\n" } }),
    files: () => ({}),
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    }),
    // Its own permissions allow everything, so that only the hook stands between the model and a command.
    start: ["claude", "--allowedTools", "Bash,Write", "--permission-mode", "default", "-p", "Go."],
  },
  codex: {
    settings: ".codex/hooks.json",
    shell: (cmd) => ({ tool: "exec_command", input: { cmd, login: false } }),
    write: (path) => ({ tool: "apply_patch", input: `*** Begin Patch\n*** Add File: ${path}\n+text\n*** End Patch\n` }),
    files: (url, project) => ({
      ".codex/config.toml": `model = "gpt-5.5"
model_provider = "scripted"
model_providers.scripted = { name = "Scripted", base_url = "${url}/v1", env_key = "DUMMY_KEY", wire_api = "responses" }
projects."${project}".trust_level = "trusted"
`,
    }),
    env: () => ({ DUMMY_KEY: "dummy" }),
    // Its sandbox needs namespaces that a CI machine may not give. The model makes only the test's own calls.
    start: ["codex", "exec", "--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access", "Go."],
  },
  gemini: {
    settings: ".gemini/settings.json",
    shell: (command) => ({ tool: "run_shell_command", input: { command, description: "A step" } }),
    write: (path) => ({ tool: "write_file", input: { file_path: path, content: "text\n" } }),
    files: (_url, project) => ({
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
      }),
      ".gemini/trustedFolders.json": JSON.stringify({ [project]: "TRUST_FOLDER" }),
    }),
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "dummy" }),
    start: ["gemini", "--model", "gemini-2.5-flash", "--approval-mode", "yolo", "-p", "Go."],
  },
};
