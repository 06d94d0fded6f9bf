import type { Content } from "../../moments/content-text.ts";

export interface Block {
  type?: string;
  text?: string;
  id?: string;
  name?: string;
  input?: { plan?: unknown };
  tool_use_id?: string;
  is_error?: boolean;
  content?: Content;
}

export interface Usage {
  input_tokens?: number;
  output_tokens?: number;
  cache_read_input_tokens?: number;
  cache_creation_input_tokens?: number;
}

export interface Row {
  type?: string;
  subtype?: string;
  uuid?: string;
  parentUuid?: string | null;
  leafUuid?: string;
  timestamp?: string;
  sessionId?: string;
  requestSessionId?: string;
  forkedFrom?: { sessionId?: string };
  agentId?: string;
  isSidechain?: boolean;
  isMeta?: boolean;
  isCompactSummary?: boolean;
  isApiErrorMessage?: boolean;
  entrypoint?: string;
  promptSource?: string;
  origin?: { kind?: string };
  cwd?: string;
  gitBranch?: string;
  sourceToolUseID?: string;
  operation?: string;
  content?: Content;
  prUrl?: string;
  worktreeSession?: { originalCwd?: string };
  attachment?: { type?: string; commandMode?: string; prompt?: Content; content?: unknown; origin?: { kind?: string } };
  userFeedback?: string;
  toolDenialKind?: string;
  toolCallEnded?: string;
  permissionDecision?: { source?: string; reasonCode?: string };
  toolUseResult?: {
    interrupted?: boolean;
    questions?: { options?: { label?: string }[] }[];
    answers?: Record<string, unknown>;
    annotations?: Record<string, { notes?: string }>;
  };
  message?: {
    id?: string;
    model?: string;
    content?: Content<Block>;
    usage?: Usage & { iterations?: (Usage & { type?: string; model?: string })[] };
  };
}
