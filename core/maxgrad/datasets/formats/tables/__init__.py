"""Label files as they are saved: text, JSON, workbooks and Parquet, and the tables in them."""
