SELECT id, offline_verdict AS verdict, offline_repeat AS repeat FROM prompts WHERE deep_read AND NOT relabelled
