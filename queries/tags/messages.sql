SELECT id, text FROM messages WHERE contains(text, '#/lesson') ORDER BY time, position, id
