SELECT id, text, verdict, repeat FROM prompts WHERE $prefix <> '' AND starts_with(id, lower($prefix)) LIMIT 2
