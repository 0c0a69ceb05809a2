; The captures are described in src/outline.rs.

(package_header (qualified_identifier) @package)

[(import) (package_header)] @import

(class_declaration name: (_) @type.name) @type
(object_declaration name: (_) @type.name) @type
(companion_object name: (_) @type.name) @type
(object_literal (class_body) @type.anonymous)

(function_declaration name: (_) @function.name) @function
(secondary_constructor "constructor" @function.name) @function
(anonymous_initializer "init" @function.name) @function
(property_declaration
  (variable_declaration . (identifier) @function.name)
  [(anonymous_function) (getter) (lambda_literal) (setter)] .) @function

[(block_comment) (line_comment)] @comment

(identifier) @name

[(assignment) (constructor_delegation_call) (property_declaration) (try_expression) (when_entry)] @statement
(block (expression) @implied)
(lambda_literal (expression) @implied)
(function_body (expression) @implied.return)
(block) @statement.block
[(if_expression) (when_expression)] @statement.branch
[(do_while_statement) (for_statement) (while_statement)] @statement.loop
(return_expression) @statement.return
(throw_expression) @statement.throw
; The grammar takes these keywords for names.
((identifier) @statement.jump (#any-of? @statement.jump "break" "continue"))

[
  (anonymous_function)
  (as_expression)
  (binary_expression)
  (call_expression)
  (callable_reference)
  (in_expression)
  (index_expression)
  (infix_expression)
  (is_expression)
  (lambda_literal)
  (navigation_expression)
  (object_literal)
  (parenthesized_expression)
  (range_expression)
  (this_expression)
  (unary_expression)

  (character_literal)
  (float_literal)
  (number_literal)

  (annotation)
  (class_parameter)
  (enum_entry)
  (parameter)
  (variable_declaration)
] @expression
[(multiline_string_literal) (string_literal)] @expression.string

; JUnit and kotlin.test; then Kotest.
((annotation) @test (#match? @test "^@([\\w.]+\\.)?(Test|ParameterizedTest|RepeatedTest|TestFactory)\\b"))
((delegation_specifier (constructor_invocation (user_type) @test))
  (#match? @test "^(Behavior|Describe|Expect|Feature|Free|Fun|Should|String|Word)Spec$"))
