SELECT id, epoch_ms(ended)::DOUBLE AS endedMs FROM sessions
