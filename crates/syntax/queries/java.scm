; The captures are described in src/outline.rs.

(package_declaration [(identifier) (scoped_identifier)] @package)

[(import_declaration) (package_declaration)] @import

(class_declaration name: (identifier) @type.name) @type
(interface_declaration name: (identifier) @type.name) @type
(enum_declaration name: (identifier) @type.name) @type
(record_declaration name: (identifier) @type.name) @type
(annotation_type_declaration name: (identifier) @type.name) @type
(object_creation_expression (class_body) @type.anonymous)
(enum_constant (class_body) @type.anonymous)

(method_declaration name: (identifier) @function.name) @function
(constructor_declaration name: (identifier) @function.name) @function
(compact_constructor_declaration name: (identifier) @function.name) @function

[(line_comment) (block_comment)] @comment

[(identifier) (type_identifier)] @name

; The statements that Blues visits. Field, method and type declarations and catch clauses are not among them.
[
  (assert_statement)
  (explicit_constructor_invocation)
  (expression_statement)
  (labeled_statement)
  (local_variable_declaration)
  (switch_label)
  (synchronized_statement)
  (try_statement)
  (try_with_resources_statement)
  (yield_statement)
] @statement
[(block) (constructor_body)] @statement.block
[(if_statement) (switch_expression)] @statement.branch
[(do_statement) (enhanced_for_statement) (for_statement) (while_statement)] @statement.loop
(return_statement) @statement.return
(throw_statement) @statement.throw
[(break_statement) (continue_statement)] @statement.jump
(block (class_declaration) @statement)

; Its expressions.
[
  (array_access)
  (array_creation_expression)
  (array_initializer)
  (assignment_expression)
  (binary_expression)
  (cast_expression)
  (class_literal)
  (field_access)
  (instanceof_expression)
  (lambda_expression)
  (method_invocation)
  (method_reference)
  (object_creation_expression)
  (parenthesized_expression)
  (resource)
  (scoped_identifier)
  (scoped_type_identifier)
  (ternary_expression)
  (this)
  (unary_expression)
  (update_expression)

  (binary_integer_literal)
  (character_literal)
  (decimal_floating_point_literal)
  (decimal_integer_literal)
  (false)
  (hex_floating_point_literal)
  (hex_integer_literal)
  (null_literal)
  (octal_integer_literal)
  (true)
] @expression
(string_literal) @expression.string

; Its other nodes: annotations, parameters, declared variables and anonymous classes.
[
  (annotation)
  (marker_annotation)
  (catch_formal_parameter)
  (formal_parameter)
  (spread_parameter)
  (variable_declarator)
] @expression
(object_creation_expression (class_body) @expression)

((marker_annotation name: (identifier) @test) (#any-of? @test "Test" "ParameterizedTest" "TestFactory"))
((annotation name: (identifier) @test) (#any-of? @test "Test" "ParameterizedTest" "RepeatedTest"))
((superclass (type_identifier) @test.suite) (#eq? @test.suite "TestCase"))
