// The statements that BI Engine adds to H2.
parser grammar BiEngineParser;

options { tokenVocab = GoogleSqlLexer; }

statement: (alterCapacity | setEngineMode) EOF;

alterCapacity: ALTER BI_CAPACITY path? SET OPTIONS '(' (option (',' option)*)? ')';

setEngineMode: SET BI_ENGINE ('=' | TO)? engineMode = (AUTO | OFF | ALWAYS | REQUIRED);

path: pathPart ('.' pathPart)*;

pathPart: BACKTICK_NAME | name ('-' (name | NUMBER name?))*;

option: name '=' value;

value
    : NULL                                     # nullValue
    | ('+' | '-')? NUMBER                      # numberValue
    | STRING                                   # stringValue
    | ARRAY? '[' (STRING (',' STRING)*)? ']'   # arrayValue
    ;

name: WORD | ALWAYS | AUTO | BI_CAPACITY | BI_ENGINE | OFF | REQUIRED | TO;
