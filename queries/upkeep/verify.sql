-- Reads every value of every moment, so that DuckDB checks their blocks' checksums.
SELECT count(*) FILTER (standing = 0 AND kind <> 'usage') AS moments, bit_xor(hash(m)) AS checksum FROM raw.moments m
