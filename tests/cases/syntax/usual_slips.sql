-- The usual slips, each at its token and in plain words.
-- dialect: postgres, trino
-- file: trailing_comma.sql
select a, b, from t
-- | error[syntax-error]: expected an expression
-- = help: trailing comma
-- file: missing_comma.sql
select a as x b as y from t
-- | error[syntax-error]: unexpected `b`
-- = help: comma missing
-- file: unclosed_bracket.sql
select sum(a from t
-- | error[syntax-error]: found `from`
-- = help: closing bracket
-- file: unclosed_quote.sql
select 'abc from t
-- | error[syntax-error]: never closed
-- file: missing_end.sql
select case when a then 1 from t
-- | error[syntax-error]: found `from`
-- = help: `end` missing
-- file: missing_by.sql
select a from t group a
-- | error[syntax-error]: expected `by` after `group`
-- file: other_dialect.sql
select a from t qualify row_number() over () = 1
-- | error[syntax-error]: `qualify` is not available
-- file: other_quotes.sql
select `a` from t
-- | error[syntax-error]: backticks
