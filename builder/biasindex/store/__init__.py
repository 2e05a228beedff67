"""The index as Parquet: explicit schemas, and runs that appear whole or not at all."""
