-- A part of the selected calls. It comes as one JSON text, which Node reads several times as fast as it converts rows.
SELECT to_json(list(rule_calls))::VARCHAR AS calls FROM rule_calls WHERE number > $from AND number <= $from + $count
