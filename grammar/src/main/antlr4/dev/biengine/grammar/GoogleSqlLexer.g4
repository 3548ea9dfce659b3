// GoogleSQL's lexical rules, and the keywords of BI Engine's statements. Every character ends up in a token.
lexer grammar GoogleSqlLexer;

options { caseInsensitive = true; }

SPACE: [\u0000- \p{Z}\uFEFF]+ -> channel(HIDDEN);
COMMENT: (('--' | '//' | '#') ~[\r\n]* | '/*' .*? '*/') -> channel(HIDDEN);

// Keywords stay together, from ALTER to WORD: readers of the tokens rely on that range.
ALTER: 'ALTER';
ALWAYS: 'ALWAYS';
ARRAY: 'ARRAY';
AUTO: 'AUTO';
BI_CAPACITY: 'BI_CAPACITY';
BI_ENGINE: 'BI_ENGINE';
NULL: 'NULL';
OFF: 'OFF';
OPTIONS: 'OPTIONS';
REQUIRED: 'REQUIRED';
SET: 'SET';
TO: 'TO';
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
