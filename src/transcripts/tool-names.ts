const ALIASES = {
  shell: "bash powershell shell_command exec_command local_shell run_shell_command run_terminal_cmd",
  read: "readfile read_file read_many_files view view_image notebookread",
  write: "write_file create",
  edit: "multiedit notebookedit strreplace str_replace replace apply_patch applypatch delete",
  search: "grep glob ls rg find list_directory search_file_content grep_search semanticsearch lsp toolsearch readlints",
  web: "webfetch websearch web_fetch web_search google_web_search",
  agent: "task subagent spawn_agent collaborationspawn_agent",
  skill: "activate_skill",
  ask: "askuserquestion askquestion ask_question ask_user request_user_input",
  plan: "exitplanmode enterplanmode exit_plan_mode createplan",
  todo: "todowrite taskcreate taskupdate update_plan write_todos",
  status:
    "tasklist taskget taskoutput bashoutput monitor write_stdin wait wait_agent list_agents await read_bash read_powershell read_agent",
};

const BY_ALIAS = new Map(
  Object.entries(ALIASES).flatMap(([tool, aliases]) => [tool, ...aliases.split(" ")].map((alias) => [alias, tool])),
);

/** One vocabulary for all agents: `Bash` and `exec_command` are both `shell`. Other tools keep their own name. */
export function toolName(agentsName: string): string {
  return BY_ALIAS.get(agentsName.toLowerCase()) ?? agentsName;
}
