grammar Tiny;

program: (function | statement)* EOF;
function: 'fun' NAME '(' (NAME (',' NAME)*)? ')' block;
block: '{' statement* '}';
statement
    : 'let' NAME '=' expression ';'                  # Let
    | 'if' expression block ('else' block)?          # If
    | 'while' expression block                       # While
    | 'return' expression? ';'                       # Return
    | expression ('=' expression)? ';'               # Evaluate
    ;
expression
    : expression '(' (expression (',' expression)*)? ')'
    | expression '[' expression ']'
    | ('-' | '!') expression
    | expression ('*' | '/' | '%') expression
    | expression ('+' | '-') expression
    | expression ('<' | '<=' | '==' | '!=') expression
    | expression ('&&' | '||') expression
    | '(' expression ')'
    | NAME | NUMBER | STRING
    ;

NAME: [a-zA-Z_] [a-zA-Z_0-9]*;
NUMBER: [0-9]+ ('.' [0-9]+)?;
STRING: '"' (~["\\] | '\\' .)* '"';
SKIPPED: ([ \t\r\n]+ | '//' ~[\n]*) -> skip;
