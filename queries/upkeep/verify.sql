-- Reads every stored value, so that DuckDB checks every block's checksum.
SELECT count(*) FILTER (standing = 0 AND kind <> 'usage') AS moments, bit_xor(hash(m)) AS checksum FROM raw.moments m
