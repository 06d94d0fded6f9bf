-- Pairs of sessions that hold the same moments.
SELECT copy.session, original.session AS other, count(*) AS moments
FROM raw.moments copy JOIN raw.moments original USING (id)
WHERE copy.standing = 1 AND original.standing = 0 AND copy.kind <> 'usage'
GROUP BY ALL
ORDER BY ALL
