-- Pairs of sessions that hold the same moments. A client may open unrelated sessions with one and the same message.
SELECT copy.session, original.session AS other, count(*) AS moments
FROM raw.moments copy JOIN raw.moments original USING (id)
WHERE copy.standing = 1 AND original.standing = 0 AND copy.kind NOT IN ('usage', 'automated')
GROUP BY ALL
ORDER BY ALL
