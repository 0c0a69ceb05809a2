; The captures are described in src/outline.rs.

(namespace_declaration name: (_) @package)
(file_scoped_namespace_declaration name: (_) @package)

[(file_scoped_namespace_declaration) (using_directive)] @import

(class_declaration name: (_) @type.name) @type
(enum_declaration name: (_) @type.name) @type
(interface_declaration name: (_) @type.name) @type
(record_declaration name: (_) @type.name) @type
(struct_declaration name: (_) @type.name) @type

(constructor_declaration name: (_) @function.name) @function
(conversion_operator_declaration type: (_) @function.name) @function
(destructor_declaration name: (_) @function.name) @function
(indexer_declaration "this" @function.name) @function
(local_function_statement name: (_) @function.name) @function
(method_declaration name: (_) @function.name) @function
(operator_declaration operator: _ @function.name) @function
(variable_declarator name: (_) @function.name (lambda_expression)) @function
; A property is a function if it has code.
(property_declaration name: (_) @function.name value: (arrow_expression_clause)) @function
(property_declaration name: (_) @function.name accessors: (accessor_list (accessor_declaration body: (_)))) @function

[(comment) (documentation_comment)] @comment

(identifier) @name

[
  (checked_statement)
  (constructor_initializer)
  (expression_statement)
  (fixed_statement)
  (labeled_statement)
  (local_declaration_statement)
  (lock_statement)
  (switch_expression_arm)
  (switch_section)
  (try_statement)
  (using_statement)
  (yield_statement)
] @statement
(arrow_expression_clause (_) @implied.return)
(block) @statement.block
[(if_statement) (switch_expression) (switch_statement)] @statement.branch
[(do_statement) (for_statement) (foreach_statement) (while_statement)] @statement.loop
(return_statement) @statement.return
[(throw_expression) (throw_statement)] @statement.throw
[(break_statement) (continue_statement) (goto_statement)] @statement.jump

[
  (anonymous_method_expression)
  (anonymous_object_creation_expression)
  (array_creation_expression)
  (as_expression)
  (assignment_expression)
  (await_expression)
  (binary_expression)
  (cast_expression)
  (collection_expression)
  (conditional_access_expression)
  (conditional_expression)
  (element_access_expression)
  (implicit_object_creation_expression)
  (initializer_expression)
  (invocation_expression)
  (is_expression)
  (is_pattern_expression)
  (lambda_expression)
  (member_access_expression)
  (object_creation_expression)
  (parenthesized_expression)
  (postfix_unary_expression)
  (prefix_unary_expression)
  (qualified_name)
  (query_expression)
  (range_expression)
  (tuple_expression)
  (typeof_expression)
  (with_expression)

  (boolean_literal)
  (character_literal)
  (integer_literal)
  (null_literal)
  (real_literal)

  (attribute)
  (catch_declaration)
  (parameter)
  (variable_declarator)
] @expression
[(interpolated_string_expression) (raw_string_literal) (string_literal) (verbatim_string_literal)] @expression.string

; xUnit, NUnit and MSTest.
((attribute name: (_) @test)
  (#match? @test "(^|\\.)(Fact|Theory|Test|TestCase|TestCaseSource|TestFixture|TestClass|TestMethod|DataTestMethod)$"))
