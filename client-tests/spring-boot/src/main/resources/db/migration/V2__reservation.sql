ALTER BI_CAPACITY `region-us.default` SET OPTIONS (size_gb = 1);
