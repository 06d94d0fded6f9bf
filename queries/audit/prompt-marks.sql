SELECT id, family, time AS "at", pushback, repeat FROM audited ORDER BY time, id
