-- The agents that have had a session since $since.
SELECT DISTINCT agent FROM sessions WHERE ended >= $since::TIMESTAMPTZ
