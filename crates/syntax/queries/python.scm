; The captures are described in src/outline.rs.

[(future_import_statement) (import_from_statement) (import_statement)] @import

(class_definition name: (identifier) @type.name) @type
(function_definition name: (identifier) @function.name) @function

(comment) @comment

; A string that stands alone does nothing but document.
(expression_statement . (string) @doc .)

(identifier) @name

; The counterparts of the Java statements that Blues visits. A Python block has no brace, so it starts on its first
; statement's line, and would lend that one statement the words of all the others. Its header stands in for it:
; a function counts as a statement, and so does each clause.
[
  (assert_statement)
  (case_clause)
  (delete_statement)
  (except_clause)
  (expression_statement)
  (global_statement)
  (nonlocal_statement)
  (pass_statement)
  (try_statement)
  (type_alias_statement)
  (with_statement)
] @statement
[(else_clause) (finally_clause) (function_definition)] @statement.block
[(elif_clause) (if_statement) (match_statement)] @statement.branch
[(for_statement) (while_statement)] @statement.loop
(return_statement) @statement.return
(raise_statement) @statement.throw
[(break_statement) (continue_statement)] @statement.jump

[
  (assignment)
  (attribute)
  (augmented_assignment)
  (await)
  (binary_operator)
  (boolean_operator)
  (call)
  (comparison_operator)
  (conditional_expression)
  (dictionary)
  (dictionary_comprehension)
  (dotted_name)
  (generator_expression)
  (lambda)
  (list)
  (list_comprehension)
  (named_expression)
  (not_operator)
  (parenthesized_expression)
  (set)
  (set_comprehension)
  (subscript)
  (tuple)
  (unary_operator)
  (yield)

  (false)
  (float)
  (integer)
  (none)
  (true)
] @expression
(string) @expression.string

; Decorators stand for annotations, and keyword arguments and dictionary entries for declared variables.
[
  (decorator)
  (default_parameter)
  (typed_default_parameter)
  (typed_parameter)
  (keyword_argument)
  (pair)
] @expression

((class_definition superclasses: (argument_list [(identifier) (attribute)] @test.suite))
  (#match? @test.suite "TestCase$"))
