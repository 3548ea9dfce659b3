// GoogleSQL's lexical rules, and the keywords of BI Engine's statements. Every character ends up in a token.
lexer grammar GoogleSqlLexer;

options { caseInsensitive = true; }

SPACE: [\u0000- \p{Z}\uFEFF]+ -> channel(HIDDEN);
COMMENT: (('--' | '//' | '#') ~[\r\n]* | '/*' .*? '*/') -> channel(HIDDEN);

// Keywords stay together, from ADD to WORD: readers of the tokens rely on that range.
ADD: 'ADD';
ALTER: 'ALTER';
ALWAYS: 'ALWAYS';
ARRAY: 'ARRAY';
AS: 'AS';
AUTO: 'AUTO';
BEGIN: 'BEGIN';
BI_CAPACITY: 'BI_CAPACITY';
BI_ENGINE: 'BI_ENGINE';
BI_QUERY_CACHE: 'BI_QUERY_CACHE';
BI_REMEMBER_EXPRESSIONS: 'BI_REMEMBER_EXPRESSIONS';
BY: 'BY';
CLUSTER: 'CLUSTER';
CREATE: 'CREATE';
DECLARE: 'DECLARE';
DEFAULT: 'DEFAULT';
DROP: 'DROP';
END: 'END';
EXECUTE: 'EXECUTE';
EXISTS: 'EXISTS';
FALSE: 'FALSE';
IF: 'IF';
IMMEDIATE: 'IMMEDIATE';
INTERVAL: 'INTERVAL';
INTO: 'INTO';
NOT: 'NOT';
NULL: 'NULL';
OFF: 'OFF';
OPTIONS: 'OPTIONS';
OR: 'OR';
PARTITION: 'PARTITION';
PREFERRED: 'PREFERRED';
REPLACE: 'REPLACE';
REQUIRED: 'REQUIRED';
SET: 'SET';
TABLE: 'TABLE';
TABLES: 'TABLES';
TO: 'TO';
TRANSACTION: 'TRANSACTION';
TRUE: 'TRUE';
USING: 'USING';
WORD options { caseInsensitive = false; }: [\p{L}_] [\p{L}\p{M}\p{N}_$]*;

STRING
    : 'R'? '\'\'\'' (ESCAPE | ~'\\')*? '\'\'\''
    | 'R'? '"""' (ESCAPE | ~'\\')*? '"""'
    | 'R'? '\'' (ESCAPE | ~['\\])* '\''
    | 'R'? '"' (ESCAPE | ~["\\])* '"'
    ;
BACKTICK_NAME: '`' ~'`'* '`';
UNTERMINATED: ('\'' (ESCAPE | ~['\\])* '\\'? | '"' (ESCAPE | ~["\\])* '\\'? | '`' ~'`'*) EOF;
NUMBER: ([0-9]+ | [0-9]* '.' [0-9]+) ('E' [+-]? [0-9]+)?;

COMMA: ',';
DOT: '.';
EQUALS: '=';
MINUS: '-';
PLUS: '+';
SEMICOLON: ';';
OPEN_BRACKET: '[';
CLOSE_BRACKET: ']';
OPEN_PARENTHESIS: '(';
CLOSE_PARENTHESIS: ')';
SYMBOL: .;

fragment ESCAPE: '\\' .;
