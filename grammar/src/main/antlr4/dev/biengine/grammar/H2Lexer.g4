// Enough of H2's lexical rules to tell names, literals and comments apart. Every character ends up in a token.
lexer grammar H2Lexer;

@members {
/** Whether [name] is a quoted name, as in H2's MSSQLServer mode. */
public boolean bracketNames;
}

SPACE: [\u0000- \p{Z}]+;
COMMENT: ('--' | '//') ~[\r\n]*;
COMMENT_START: '/*' -> type(COMMENT), pushMode(BLOCK_COMMENT);

STRING: '\'' (~'\'' | '\'\'')* '\'' | '$$' DOLLAR_QUOTED '$$';
QUOTED_NAME: '"' (~'"' | '""')* '"' | '[' {bracketNames}? ~']'* ']';
BACKTICK_NAME: '`' (~'`' | '``')* '`';
UNTERMINATED: ('\'' (~'\'' | '\'\'')* | '"' (~'"' | '""')* | '`' (~'`' | '``')* | '$$' DOLLAR_QUOTED '$'?) EOF;

// Letters cover radix prefixes, hexadecimal digits and exponents.
NUMBER: ([0-9] [0-9a-zA-Z_]* '.')? [0-9] [0-9a-zA-Z_]*;
WORD: [\p{L}_] [\p{L}\p{M}\p{N}_$#]*;
SYMBOL: ':=' | .;

fragment DOLLAR_QUOTED: (~'$' | '$' ~'$')*;

// H2's block comments nest.
mode BLOCK_COMMENT;
NESTED_START: '/*' -> type(COMMENT), pushMode(BLOCK_COMMENT);
COMMENT_END: '*/' -> type(COMMENT), popMode;
COMMENT_TEXT: (~[*/]+ | .) -> type(COMMENT);
