DROP INDEX comment_text_search;
CREATE INDEX comment_text_search ON comment USING gin (text gin_trgm_ops);
COMMENT ON INDEX comment_text_search IS 'sql-only';
