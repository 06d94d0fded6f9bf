SELECT session, other, reason, detail FROM family_links WHERE $id IN (family, session, other) ORDER BY ALL
