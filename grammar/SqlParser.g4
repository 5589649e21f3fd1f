// One grammar for every dialect. Every decision is made on one token, and where two alternatives start alike,
// the first wins. Three things make that enough:
//  - A token may be a phrase (`left outer join`), and a word is a keyword only where the grammar can take it.
//    parser/dialects/keywords.txt spells each token, and says which feature of a dialect brings it.
//  - Expressions, joins and clauses are flat lists. Precedence and order are applied while lowering.
//  - OTHER is any token that cannot be taken as itself. It skips storage options and routine bodies.
parser grammar SqlParser;

options { superClass = ParserBase; }

@header {
#include "parser/antlr/parser_base.h"
}

tokens {
  // From the lexer, but taken by no rule. A NAME is quoted or holds a hole, so it is read as IDENT or not at all.
  NAME, INVALID, SEMICOLON, TEMPLATE, CLIENT_COMMAND,
  // Phrases that start a statement which no rule reads.
  SKIPPED_STATEMENT, UNFOLLOWED_STATEMENT,
  // From the lexer.
  END_OF_TEXT, IDENT, STRING, NUMBER, PARAMETER, POSITIONAL, STAGE, HOLE, MACRO_STAR,
  LPAREN, RPAREN, LBRACKET, RBRACKET, LBRACE, RBRACE, COMMA, DOT, COLON,
  NAMED_ARROW, STAR, SIGN, MODULO, EQ, LT, GT, OPERATOR, PREFIX_OPERATOR, ANY_OPERATOR,
  // Chosen by what surrounds them.
  OTHER, QUERY_PAREN, QUERY_HOLE, LEADING_HOLE, TRAILING_HOLE, TRAILING_COMMA, DASHED_NAME, ARGUMENT_NAME, PATH_COLON, ALIAS_COLON, SLICE_COLON,
  // Expressions.
  AND, OR, NOT, IN, BETWEEN, LIKE, ESCAPE, WORD_OPERATOR, NAMED_OPERATOR, TEST, FACTORIAL, CAST_OPERATOR,
  COLLATE, INERT_PREFIX, INERT_SUFFIX, CONSTANT, CASE, WHEN, THEN, ELSE, END, CAST, CAST_OPTION, FORMAT, CONVERT,
  INTERVAL, INTERVAL_OF, UNIT, UNIT_SIGN, FIELD_AS, TO, ARRAY, LIST, MAP, BRACES, ODBC, STRUCT, CONSTRUCTOR, LET, IF, SLICE_END,
  STAR_EXCEPT, STAR_REPLACE, STAR_RENAME, STAR_ILIKE, UNPACK, IDENTIFIER_OF,
  // Calls and windows.
  KEYWORD_CALL, TRIM_SIDE, ARGUMENT_WORD, STANDARD_CALL, STANDARD_PREFIX, STANDARD_INFIX, STANDARD_OPTION,
  STANDARD_PLAN, OPAQUE_CALL, WINDOW_PATTERN,  COLUMNS, NESTED, VARIADIC, LAMBDA, MODEL, TABLE_ARGUMENT_OPTION, CALL_MODIFIER, CALL_GROUPING, CALL_OPTION, NULL_TREATMENT,
  WITHIN_GROUP, FILTER, OVER, PARTITION_BY, FRAME_UNIT, FIXED_BOUND, BOUND_SIDE, FRAME_EXCLUSION,
  // Types.
  TYPE_PHRASE, INTERVAL_TYPE, GENERIC, TIME_ZONE, TYPE_BRACKET, ARRAY_SUFFIX, FIELD_OPTION,
  // Queries.
  WITH, RECURSIVE, MATERIALIZED, USING_KEY, CTE_OPTION, SEARCH, CYCLE, DEFAULT, SELECT, EMPTY_SELECT, SELECT_WITH, SELECT_AS,
  ALL, DISTINCT, DISTINCT_ON, TOP, AS, LIST_EXCLUDE, SELECT_INTO, SCRIPT, FROM, LEADING_FROM, WHERE, START_WITH,
  CONNECT_BY, GROUP_BY, GROUP_AUTO, GROUPING_SETS, WITH_ROLLUP, HAVING, WINDOW, QUALIFY, USING_SAMPLE, SET_OPERATOR,
  MATCH_BY, ORDER_BY, ARRANGE_BY, DIRECTION, SORT_USING, NULL_ORDER, LIMIT, OFFSET, FETCH, PERCENT, ROWS, LOCK,
  LOCK_OF, VALUES, TABLE, INSPECT, PIPE, PIPE_ALIAS, PIPE_VERB, AGGREGATE, CALL, FLOW,
  // Tables.
  LATERAL, LATERAL_VIEW, JOIN, ON, USING, MATCH_CONDITION, NEAREST, TABLE_PREFIX, TABLE_OF, ROWS_FROM, OPAQUE_TABLE,
  VALUES_TABLE, UNPIVOT_VALUE, WITH_ORDINALITY, WITH_OFFSET, AT, AS_OF, TABLE_OPTION, TABLE_SUFFIX, OPAQUE_MODIFIER, WATERMARK, DELAY_OF, SAMPLE, BUCKET, OUT_OF,
  SEED, PIVOT, UNPIVOT, PIVOT_STATEMENT, UNPIVOT_STATEMENT, FOR, PIVOT_IN, ANY, DEFAULT_ON_NULL, INTO_NAME,
  VALUE, MATCH_RECOGNIZE, MEASURES, ROWS_PER_MATCH, AFTER_MATCH, PATTERN, SUBSET, DEFINE,
  // Changes.
  INSERT, INSERT_DIRECTORY, INSERT_OPTION, MULTI_INSERT, INTO, PARTITION, BY_NAME, REPLACE_WHERE,
  DEFAULT_VALUES, ON_CONFLICT, DO_UPDATE, UPDATE, SET, DELETE, CURRENT_OF, RETURNING, MERGE, WHEN_MATCHED,
  MERGE_INSERT, MERGE_ACTION, MERGE_SHORTHAND,
  // Definitions.
  CREATE, RELATION, IF_EXISTS, TABLE_SOURCE, INHERITS, PARTITIONED_BY, LONE_OPTION, QUERY_OPTION,
  TABLE_CONSTRAINT, KEY, UNIQUE, NOT_NULL, COLUMN_OPTION, WITH_FUNCTION, FUNCTION, PARAMETER_MODE, ANY_TYPE,
  RETURNS, RETURNS_TABLE, AS_TABLE, RETURN, BLOCK_START, BLOCK_END, ALTER, ADD_COLUMN, MORE_COLUMNS, DROP_COLUMN,
  RENAME_TO, RENAME_COLUMN, ALTER_COLUMN, SET_TYPE, DROP, USE, SEARCH_PATH, CREATE_AND_USE
}

statement
  : ( (WITH_FUNCTION inlineFunction (COMMA FUNCTION inlineFunction)*)? queryOrChange (FLOW query)?
    | CREATE OTHER* (createTable | createFunction)
    | multiInsert | alterTable | dropTables | use
    ) END_OF_TEXT
  ;

loneType : type END_OF_TEXT ;

// Queries

queryOrChange : withClause? (queryBody insert* | insert | update | deleteRows | merge) ;
query : withClause? queryBody ;

withClause : WITH RECURSIVE? (cte | HOLE cte?) (COMMA (cte | HOLE cte?) | HOLE cte?)* TRAILING_COMMA? ;
cte
  : RECURSIVE? IDENT columnAliases? (USING_KEY balanced | CTE_OPTION)?
    (AS MATERIALIZED? LPAREN | QUERY_PAREN) queryOrChange RPAREN
    cteSearch*
  ;
cteSearch : (SEARCH | CYCLE) nameList SET IDENT (TO term DEFAULT term)? (USING IDENT)? ;

queryBody : queryTerm (setOperand | orderBy | arrangeBy | limit | offset | fetch | lock | pipe | HOLE)* ;
queryTerm
  : select | QUERY_PAREN query RPAREN | values | TABLE tableName | pivotStatement | unpivotStatement
  | INSPECT (query | tableName) | QUERY_HOLE
  ;
setOperand : SET_OPERATOR (MATCH_BY names)? (queryTerm | query) ;
values : (VALUES | VALUES_TABLE) expr (COMMA expr)* TRAILING_COMMA? tableAlias? ;

select
  : (selectHead | LEADING_FROM tables selectHead?)
    ( fromClause | where | groupBy | having | qualify | windowClause | startWith | connectBy | selectInto
    | listExclude | script | USING_SAMPLE sample | HOLE
    )*
  ;
selectHead
  : SELECT (SELECT_WITH arguments?)? top? (ALL | DISTINCT | DISTINCT_ON group)? top? SELECT_AS? selectList
  | EMPTY_SELECT
  ;
top : TOP (NUMBER | group) ;
selectList : selectItem (COMMA selectItem)* TRAILING_COMMA? ;
selectItem : expr (AS (IDENT | STRING | NUMBER | names) | IDENT | ALIAS_COLON expr)? ;
listExclude : LIST_EXCLUDE (LPAREN columnPaths RPAREN | columnPaths) ;
selectInto : SELECT_INTO tableName ;
script : SCRIPT (OTHER | balanced)* ;
fromClause : FROM tables ;
where : WHERE expr ;
startWith : START_WITH expr ;
connectBy : CONNECT_BY exprList ;
groupBy : GROUP_BY (GROUP_AUTO | ALL exprList? | DISTINCT? exprList) (WITH_ROLLUP | GROUPING_SETS group)? ;
having : HAVING expr ;
qualify : QUALIFY expr ;
windowClause : WINDOW namedWindow (COMMA namedWindow)* ;
namedWindow : IDENT AS (window | IDENT) ;

orderBy : ORDER_BY (ALL DIRECTION? NULL_ORDER? | orderItem (COMMA orderItem)* TRAILING_COMMA?) ;
arrangeBy : ARRANGE_BY orderItem (COMMA orderItem)* ;
orderItem : expr (DIRECTION | SORT_USING)? NULL_ORDER? ;
limit : LIMIT (ALL | expr PERCENT?) ;
offset : OFFSET expr ROWS? ;
fetch : FETCH (ROWS | expr PERCENT? ROWS?) ;
lock : LOCK (LOCK_OF columnPaths)? ;

pipe
  : PIPE ( selectHead windowClause? | PIPE_VERB selectList windowClause? | where | orderBy | arrangeBy | limit | offset
         | AGGREGATE pipeItems? (GROUP_BY pipeGroups)? | AS IDENT | DISTINCT | JOIN table joinCondition?
         | SET_OPERATOR (MATCH_BY names)? queryTerm (COMMA queryTerm)* | CALL table | SAMPLE sample
         | (pivot | unpivot | matchRecognize) tableAlias? | withClause
         )
  | PIPE_ALIAS IDENT
  ;
pipeGroups : pipeItems ;
pipeItems : selectItem DIRECTION? NULL_ORDER? (COMMA selectItem DIRECTION? NULL_ORDER?)* TRAILING_COMMA? ;

// Tables

tables : joined (COMMA joined)* TRAILING_COMMA? ;
joined : table (JOIN table | joinCondition | lateralView | HOLE)* ;
joinCondition : MATCH_CONDITION group (ON expr | usingColumns)? | (ON | NEAREST) expr | usingColumns ;
usingColumns : USING LPAREN columnPaths RPAREN (AS IDENT)? ;
lateralView : LATERAL_VIEW term IDENT? (AS? nameList)? ;

table
  : (LATERAL | TABLE_PREFIX)?
    ( tableName (arguments | ALIAS_COLON table | subscript (DOT IDENT | subscript)*)?
    | LPAREN (query | joined) RPAREN
    | TABLE_OF LPAREN expr RPAREN
    | ROWS_FROM LPAREN term (AS columnAliases)? (COMMA term (AS columnAliases)?)* RPAREN
    | (STRING | STAGE) arguments?
    | keywordCall | standardCall | UNPIVOT_VALUE term | OPAQUE_TABLE balanced
    | VALUES_TABLE expr (COMMA expr)* TRAILING_COMMA?
    )
    tableModifier* (tableAlias tableModifier*)?
    ((pivot | unpivot | matchRecognize) tableModifier* (tableAlias tableModifier*)?)*
  ;
tableName
  : (IDENT | DASHED_NAME | PARAMETER) (DOT DOT? (IDENT | DASHED_NAME | PARAMETER))*
  | IDENTIFIER_OF LPAREN expr RPAREN | POSITIONAL
  ;
tableAlias : AS (IDENT columnAliases? | columnAliases | STRING columnAliases?) | IDENT columnAliases? ;
columnAliases : LPAREN columnAlias (COMMA columnAlias)* TRAILING_COMMA? RPAREN ;
columnAlias : (IDENT | STRING) (type (NOT_NULL | FIELD_OPTION (STRING | IDENT))*)? ;
tableModifier
  : WITH_ORDINALITY | WITH_OFFSET (AS IDENT | IDENT)? | AT IDENT | AS_OF expr | TABLE_OPTION arguments
  | SAMPLE sample | PARAMETER | TABLE_SUFFIX | OPAQUE_MODIFIER balanced | WATERMARK selectItem DELAY_OF term
  ;
sample
  : (NUMBER (MODULO | PERCENT | ROWS)? group? | IDENT? LPAREN sampleSize RPAREN) (SEED group)?
  ;
sampleSize : BUCKET NUMBER OUT_OF NUMBER (ON expr)? | expr (PERCENT | ROWS)? ;

pivot : PIVOT LPAREN selectList FOR pivotKey+ (DEFAULT_ON_NULL group)? groupBy? RPAREN ;
pivotKey : expr (PIVOT_IN (LPAREN (query | ANY orderBy? | selectList) RPAREN | IDENT))? ;
unpivot : UNPIVOT LPAREN (IDENT | names) FOR IDENT PIVOT_IN LPAREN selectList RPAREN RPAREN ;
pivotStatement
  : PIVOT_STATEMENT table (ON pivotKey (COMMA pivotKey)* TRAILING_COMMA?)? (USING selectList)? groupBy?
  ;
unpivotStatement : UNPIVOT_STATEMENT table ON selectList (INTO_NAME IDENT VALUE (nameList | names))? ;

matchRecognize
  : MATCH_RECOGNIZE LPAREN partitionBy? orderBy? (MEASURES selectList)? ROWS_PER_MATCH? AFTER_MATCH?
    PATTERN balanced (SUBSET subset (COMMA subset)*)? (DEFINE definition (COMMA definition)*)?
    (TABLE_OPTION arguments)? RPAREN
  ;
subset : IDENT EQ names ;
definition : IDENT AS expr ;

// Expressions

expr
  : (NOT | SIGN | PREFIX_OPERATOR | ANY_OPERATOR | INERT_PREFIX | LEADING_HOLE)* term
    ( ( AND | OR | EQ | LT | GT | STAR | SIGN | MODULO | OPERATOR | ANY_OPERATOR | WORD_OPERATOR | IN | BETWEEN
      | LIKE | ESCAPE | NAMED_OPERATOR balanced
      ) (NOT | SIGN | PREFIX_OPERATOR | ANY_OPERATOR | INERT_PREFIX | LEADING_HOLE)* term
    | TEST | FACTORIAL | TRAILING_HOLE | CAST_OPERATOR type
    )*
  ;
exprList : expr (COMMA expr)* TRAILING_COMMA? ;

term
  : ( IDENT call? typedString? | NUMBER | STRING+ | CONSTANT | group | caseWhen | cast | star | keywordCall
    | standardCall callSuffix* | interval | TYPE_PHRASE typedString | PARAMETER | STAGE | POSITIONAL
    | list | braces | structure | GROUPING_SETS group | UNPACK arguments
    | OPAQUE_CALL balanced
    | IDENTIFIER_OF LPAREN expr RPAREN call? | ODBC expr RBRACE | LET LPAREN expr ((AS | COMMA) expr)* RPAREN
    )
    ( DOT (IDENT call? typedString? | POSITIONAL | star) | subscript | CAST_OPERATOR type
    | PATH_COLON (IDENT | subscript) | COLLATE collation | INERT_SUFFIX
    )*
  ;
typedString : TIME_ZONE? STRING+ ;
collation : IDENT (DOT IDENT)* | STRING ;
group : LPAREN (query | expr (FIELD_AS IDENT)? (COMMA expr (FIELD_AS IDENT)?)* TRAILING_COMMA?)? RPAREN ;
subscript : LBRACKET (CAST_OPERATOR expr | expr? (SLICE_COLON (expr | SLICE_END)? (SLICE_COLON expr?)?)?) RBRACKET ;
caseWhen : CASE expr? (WHEN expr THEN expr | HOLE)+ (ELSE expr)? END ;
cast
  : CAST LPAREN expr AS type (FORMAT expr | COLLATE collation | CAST_OPTION)? RPAREN
  | CONVERT LPAREN type COMMA expr RPAREN
  ;

interval
  : INTERVAL
    ((STRING | NUMBER | group STRING?) moreUnits? | (SIGN (STRING | NUMBER) | PARAMETER | columnPath) moreUnits)
  | INTERVAL_OF expr units
  ;
moreUnits : units (UNIT_SIGN? (NUMBER | STRING) units)* ;
units : UNIT (LPAREN NUMBER (COMMA NUMBER)? RPAREN)? (TO UNIT (LPAREN NUMBER RPAREN)?)? ;

star : (STAR (starExclude | starReplace | starRename | STAR_ILIKE STRING)* | MACRO_STAR) ;
starExclude : STAR_EXCEPT (LPAREN columnPaths RPAREN | columnPath) ;
starReplace : STAR_REPLACE (LPAREN selectList RPAREN | selectItem) ;
starRename : STAR_RENAME (LPAREN selectList RPAREN | selectItem) ;

list : (ARRAY LBRACKET | LIST) (element (comprehension | (COMMA element)* TRAILING_COMMA?))? RBRACKET ;
element : expr | LBRACKET (element (COMMA element)*)? RBRACKET ;
comprehension : FOR nameList IN expr (IF expr)? ;
braces : (MAP LBRACE | BRACES) (entry (COMMA entry)* TRAILING_COMMA?)? RBRACE ;
entry : expr (COLON expr)? ;
structure
  : STRUCT fields
  | CONSTRUCTOR LT typeArguments GT (fields | LBRACKET exprList? RBRACKET | STRING)
  ;
fields : LPAREN (selectItem (COMMA selectItem)*)? RPAREN ;

call : arguments callSuffix* ;
callSuffix
  : OVER (window | IDENT) | FILTER LPAREN WHERE? expr RPAREN | WITHIN_GROUP LPAREN orderBy RPAREN | NULL_TREATMENT
  ;
// No modifier follows a bare query, so that the WHERE, GROUP BY and LIMIT of `exists(select ...)` are its own.
arguments
  : LPAREN
    ( queryArgument (COMMA argument)* TRAILING_COMMA?
    | ((DISTINCT | ALL)? argument (COMMA argument)* TRAILING_COMMA?)?
      (orderBy | NULL_TREATMENT | CALL_MODIFIER expr | CALL_GROUPING skipped* | CALL_OPTION)*
    ) RPAREN
  ;
queryArgument : query ;
argument
  : VARIADIC? (ARGUMENT_NAME NAMED_ARROW)?
    (expr | query | LAMBDA nameList COLON expr | MODEL tableName | tableArgument)
  ;
tableArgument
  : TABLE_OF LPAREN (query | tableName) RPAREN tableAlias?
    (TABLE_ARGUMENT_OPTION | (PARTITION_BY | ORDER_BY) (group | columnPath) DIRECTION?)*
  ;
keywordCall
  : KEYWORD_CALL LPAREN TRIM_SIDE? FROM? keywordArgument ((COMMA | FROM | FOR | ARGUMENT_WORD) keywordArgument)*
    RPAREN
  ;
keywordArgument : (ARGUMENT_NAME NAMED_ARROW)? expr ;

// The JSON and XML functions of standard SQL.
standardCall : STANDARD_CALL LPAREN (standardArgument (COMMA standardArgument)*)? RPAREN ;
standardArgument : (STANDARD_PREFIX expr | expr | query | standardOption) standardOption* ;
standardOption
  : (COLON | STANDARD_INFIX) expr | STANDARD_OPTION | STANDARD_PLAN balanced | RETURNING type | AS type | orderBy
  | COLUMNS tableColumns
  ;
tableColumns : LPAREN tableColumn (COMMA tableColumn)* RPAREN | tableColumn (COMMA tableColumn)* ;
tableColumn
  : NESTED (AS IDENT)? COLUMNS tableColumns
  | IDENT type? (STANDARD_INFIX expr | STANDARD_OPTION | NOT_NULL)*
  ;

window : LPAREN IDENT? partitionBy? (orderBy | arrangeBy)? frame? (WINDOW_PATTERN skipped*)? RPAREN ;
partitionBy : PARTITION_BY exprList ;
frame : FRAME_UNIT (BETWEEN bound AND bound | bound) FRAME_EXCLUSION? ;
bound : FIXED_BOUND | expr BOUND_SIDE ;

// Types and names

type
  : ( (IDENT (DOT IDENT)* | TYPE_PHRASE | INTERVAL_TYPE units?) (LPAREN typeArguments? RPAREN)? TIME_ZONE?
    | GENERIC LT typeArguments GT
    ) arraySuffix*
  ;
arraySuffix : TYPE_BRACKET NUMBER? RBRACKET | ARRAY_SUFFIX (TYPE_BRACKET NUMBER RBRACKET)? ;
typeArguments : typeArgument (COMMA typeArgument)* TRAILING_COMMA? ;
// What looks like the first of two types is a field's name.
typeArgument
  : type (COLON? type)? (NOT_NULL | FIELD_OPTION (STRING | IDENT | balanced))*
  | SIGN? NUMBER IDENT? | STRING
  ;

names : LPAREN IDENT (COMMA IDENT)* TRAILING_COMMA? RPAREN ;
nameList : IDENT (COMMA IDENT)* TRAILING_COMMA? ;
columnPaths : columnPath (COMMA columnPath)* TRAILING_COMMA? ;
columnPath : IDENT (DOT IDENT | subscript)* ;

balanced : LPAREN skipped* RPAREN | LBRACKET skipped* RBRACKET | LBRACE skipped* RBRACE ;
skipped : OTHER | SELECT | CREATE | balanced ;

// Changes

insert
  : ( INSERT tableName (AS IDENT)?
      (LPAREN columnPaths RPAREN | PARTITION group | BY_NAME | INSERT_OPTION balanced? | REPLACE_WHERE expr)*
    | INSERT_DIRECTORY STRING? (OTHER | balanced)*
    ) (query | DEFAULT_VALUES) onConflict? returning?
  ;
onConflict : ON_CONFLICT (OTHER | balanced)* (DO_UPDATE assignments where?)? ;
multiInsert : MULTI_INSERT (WHEN expr THEN | ELSE | insertTarget)+ query ;
insertTarget : INTO tableName names? ((VALUES | VALUES_TABLE) group)? ;
update : UPDATE joined SET assignments fromClause? (where | CURRENT_OF)? returning? ;
assignments : assignment (COMMA assignment)* TRAILING_COMMA? ;
assignment : (columnPath | LPAREN columnPaths RPAREN) EQ expr ;
deleteRows : DELETE table (USING tables)? (where | CURRENT_OF)? returning? ;
returning : RETURNING selectList ;
// The last condition of `joined` is that of the merge.
merge : MERGE table USING joined (mergeClause+ | MERGE_SHORTHAND) returning? ;
mergeClause
  : WHEN_MATCHED (AND expr)? THEN
    ( UPDATE (SET (star | assignments) | BY_NAME)?
    | MERGE_INSERT (star | BY_NAME | (LPAREN columnPaths RPAREN)? INSERT_OPTION? (VALUES group | DEFAULT_VALUES)?)
    | MERGE_ACTION term?
    )
  ;

// Definitions

createTable
  : RELATION IF_EXISTS? tableName
    ( tableElements | TABLE_SOURCE tableName | INHERITS LPAREN tableName (COMMA tableName)* RPAREN
    | PARTITIONED_BY LPAREN partitionField (COMMA partitionField)* RPAREN | LONE_OPTION | OTHER balanced?
    )*
    (AS query (QUERY_OPTION balanced?)* | select)?
  ;
tableElements : LPAREN (tableElement (COMMA tableElement)* TRAILING_COMMA?)? RPAREN ;
tableElement
  : columnDefinition
  | (TABLE_SOURCE tableName | TABLE_CONSTRAINT | key) (key | OTHER | balanced)*
  ;
key : KEY (LPAREN IDENT (OTHER | balanced)* (COMMA IDENT (OTHER | balanced)*)* RPAREN)? ;
// A dotted name is a struct's field, which only ALTER TABLE can add.
columnDefinition
  : IDENT (DOT IDENT)* type? (AS expr | NOT_NULL | (KEY | UNIQUE | COLUMN_OPTION) (OTHER | balanced)*)*
  ;
partitionField : IDENT type? (OTHER | balanced)* ;

createFunction : FUNCTION IF_EXISTS? signature (RETURNS returnType | returnsTable | skipped)* ;
signature : tableName (LPAREN (parameter (COMMA parameter)*)? RPAREN)? ;
// What looks like the first of two types is the parameter's name.
parameter
  : PARAMETER_MODE? (ARGUMENT_NAME | STAR | type PARAMETER_MODE? (ANY_TYPE | type)?)
    (DEFAULT | EQ | NAMED_ARROW)? (OTHER | balanced)*
  ;
returnType : type ;
returnsTable : RETURNS_TABLE (columnAliases | LT typeArguments GT)? | AS_TABLE ;
inlineFunction : signature RETURNS returnType (OTHER | balanced)* (RETURN expr | block | AS STRING) ;
block : BLOCK_START (skipped | block)* BLOCK_END ;

alterTable : ALTER IF_EXISTS? TABLE_PREFIX? tableName TABLE_SUFFIX? (AS query | alterAction (COMMA alterAction)*) ;
alterAction
  : ADD_COLUMN IF_EXISTS? (columnDefinition (MORE_COLUMNS columnDefinition)* | tableElements)
  | ( DROP_COLUMN IF_EXISTS? (IDENT (MORE_COLUMNS IDENT)* | names)
    | RENAME_TO tableName
    | RENAME_COLUMN IF_EXISTS? IDENT (DOT IDENT)* TO IDENT
    | ALTER_COLUMN IF_EXISTS? IDENT (DOT IDENT)* (SET_TYPE type)?
    | OTHER
    ) skipped*
  ;
dropTables : DROP IF_EXISTS? tableName (COMMA tableName)* OTHER* ;
use
  : (USE | SEARCH_PATH) (tableName | STRING) (COMMA (tableName | STRING))*
  | CREATE_AND_USE IF_EXISTS? tableName skipped*
  ;
