// The statements that BI Engine adds to H2. Queries and expressions are only delimited here: H2 parses them.
parser grammar BiEngineParser;

options { tokenVocab = GoogleSqlLexer; }

// What only H2's lexical rules produce.
tokens { QUOTED_NAME, H2_STRING }

// Each of these is a whole statement; StatementParser chooses by its first words.

alterCapacity: ALTER BI_CAPACITY path? (SET optionList | edit = (ADD | DROP) PREFERRED TABLES tableList) EOF;

setEngineMode: SET BI_ENGINE ('=' | TO)? engineMode = (AUTO | OFF | ALWAYS | REQUIRED) EOF;

setQueryCache: SET BI_QUERY_CACHE ('=' | TO)? (TRUE | FALSE) EOF;

setRememberExpressions: SET BI_REMEMBER_EXPRESSIONS ('=' | TO)? (TRUE | FALSE) EOF;

createTable: CREATE (OR REPLACE)? WORD* TABLE (IF NOT EXISTS)? path group? layout optionList? tableTail? EOF;

script: block EOF;

storedLayout: layout EOF;

// Materialized views. WORD stands for the words that StatementParser has seen.

createView: CREATE (OR REPLACE)? WORD WORD (IF NOT EXISTS)? path layout optionList? AS query EOF;

query: ~';'+;

alterView: ALTER WORD WORD (IF EXISTS)? path SET optionList EOF;

dropView: DROP WORD WORD (IF EXISTS)? path EOF;

refreshView: WORD WORD WORD path EOF;

// CALL of a procedure that takes a table or a view.
call: WORD name '.' WORD '(' STRING ')' EOF;

// Scripts

block: BEGIN (declaration ';')* (step ';')* END;

declaration: DECLARE name (',' name)* (dataType (DEFAULT expression)? | DEFAULT expression);

dataType: (group | ~(DEFAULT | ',' | ';' | '(' | ')' | '[' | ']'))+;

step
    : BEGIN TRANSACTION                                                                     # sqlStep
    | block                                                                                 # blockStep
    | SET name '=' expression                                                               # assignmentStep
    | EXECUTE IMMEDIATE expression (INTO name (',' name)*)? (USING argument (',' argument)*)? # dynamicStep
    | ~(BEGIN | DECLARE | END | EXECUTE | TRANSACTION | ';') anything                       # sqlStep
    ;

argument: expression (AS name)?;

// Clauses

tableList: '(' STRING (',' STRING)* ')';

tableTail: (AS | NOT | WORD) anything;

layout: partitionBy? clusterBy?;

partitionBy: PARTITION BY identifier ('(' column = identifier (',' unit = name range?)? ')')?;

range: '(' number ',' number ',' number ')';

clusterBy: CLUSTER BY identifier (',' identifier)*;

optionList: OPTIONS '(' (option (',' option)*)? ')';

option: name '=' value;

value
    : NULL                                     # nullValue
    | number                                   # numberValue
    | STRING                                   # stringValue
    | ARRAY? '[' (STRING (',' STRING)*)? ']'   # arrayValue
    | (TRUE | FALSE)                           # booleanValue
    | INTERVAL (STRING | number) WORD (TO WORD)? # intervalValue
    ;

// Pieces

expression: (group | ~(AS | INTO | USING | ',' | ';' | '(' | ')' | '[' | ']'))+;

group: '(' groupItem* ')' | '[' groupItem* ']';

groupItem: group | ~(';' | '(' | ')' | '[' | ']');

anything: ~';'*;

number: ('+' | '-')? NUMBER;

path: pathPart ('.' pathPart)*;

pathPart: BACKTICK_NAME | QUOTED_NAME | name ('-' (name | NUMBER name?))*;

identifier: BACKTICK_NAME | QUOTED_NAME | name;

// Every keyword that H2 does not reserve, but for those that follow ALTER BI_CAPACITY.
name
    : WORD | ALTER | ALWAYS | AUTO | BEGIN | BI_CAPACITY | BI_ENGINE | BY | CLUSTER | CREATE | DECLARE | DEFAULT | EXECUTE
    | IMMEDIATE | INTO | OFF | OPTIONS | PARTITION | PREFERRED | REPLACE | REQUIRED | TABLES | TO | TRANSACTION
    | BI_QUERY_CACHE | BI_REMEMBER_EXPRESSIONS
    ;
