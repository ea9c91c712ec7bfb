// One tree-sitter query a language. A pattern's first capture is the whole definition, and is named after its kind.
//
//   @name        its name; a qualified one (`a.b`, `A::b`) gives the owner too
//   @declarator  in place of @name, a C declarator that holds it
//   @owner       the type that it belongs to, where it is not written inside that type
//   @callee      the function that a test is passed to, such as `it`
//   @body        where its signature ends
//   @tail        in place of @body, where the grammar puts the body after the definition and not inside it
//   @_any        only for a predicate
//   @decorator   belongs to the definition that follows or holds it
//
// Locals need not be told apart here: definitions.ts drops them. Compiling a query costs more for every level that a
// pattern descends, so the patterns are shallow.

const FUNCTION_VALUE = '[(arrow_function body: (_) @body) (function_expression body: (_) @body)]';

/** `exports.a = a` only passes on what is defined elsewhere. */
const MADE_VALUE =
  '[(call_expression) (new_expression) (assignment_expression) (class) (object) (array) (string) (template_string) (number) (regex)]';

const ECMASCRIPT = `
(function_declaration name: (_) @name body: (_) @body) @function
(generator_function_declaration name: (_) @name body: (_) @body) @function
(class_declaration name: (_) @name body: (_) @body) @class
(class name: (_) @name body: (_) @body) @class
(method_definition name: (_) @name body: (_) @body) @method
(variable_declarator name: (identifier) @name value: ${FUNCTION_VALUE}) @function
(variable_declarator name: (identifier) @name value: (class body: (_) @body)) @class
(assignment_expression left: (_) @name right: ${FUNCTION_VALUE}) @function
(pair key: (_) @name value: ${FUNCTION_VALUE}) @method
((assignment_expression left: (member_expression object: (_) @_object) @name right: ${MADE_VALUE}) @variable (#match? @_object "^(module[.])?exports$"))
(program (lexical_declaration (variable_declarator name: (identifier) @name) @variable))
(program (variable_declaration (variable_declarator name: (identifier) @name) @variable))
(export_statement (lexical_declaration (variable_declarator name: (identifier) @name) @variable))
(export_statement (variable_declaration (variable_declarator name: (identifier) @name) @variable))
(call_expression function: (_) @callee arguments: (arguments . [(string) (template_string)] @name ${FUNCTION_VALUE})) @test
(decorator) @decorator
`;

export const JAVASCRIPT = `${ECMASCRIPT}
(field_definition property: (_) @name value: ${FUNCTION_VALUE}) @method
(field_definition property: (_) @name) @field
`;

export const TYPESCRIPT = `${ECMASCRIPT}
(public_field_definition name: (_) @name value: ${FUNCTION_VALUE}) @method
(abstract_class_declaration name: (_) @name body: (_) @body) @class
(abstract_method_signature name: (_) @name) @method
(interface_body (method_signature name: (_) @name) @method)
(interface_body (property_signature name: (_) @name) @field)
(public_field_definition name: (_) @name) @field
(enum_body name: (_) @name @constant)
(enum_assignment name: (_) @name) @constant
(function_signature name: (_) @name) @declaration
(interface_declaration name: (_) @name body: (_) @body) @interface
(type_alias_declaration name: (_) @name) @type
(enum_declaration name: (_) @name body: (_) @body) @enum
(internal_module name: (_) @name body: (_) @body) @module
(module name: (_) @name body: (_) @body) @module
`;

export const PYTHON = `
(function_definition name: (_) @name ":" @body) @function
(class_definition name: (_) @name ":" @body) @class
(module (expression_statement (assignment left: (identifier) @name) @variable))
(class_definition body: (block (expression_statement (assignment left: (identifier) @name) @field)))
(decorator) @decorator
`;

export const GO = `
(function_declaration name: (_) @name body: (_)? @body) @function
(method_declaration receiver: (_) @owner name: (_) @name body: (_)? @body) @method
(type_spec name: (_) @name type: (struct_type)) @struct
(type_spec name: (_) @name type: (interface_type)) @interface
(type_spec name: (_) @name) @type
(type_alias name: (_) @name) @type
(method_elem name: (_) @name) @method
(const_spec name: (identifier) @name) @constant
(var_spec name: (identifier) @name) @variable
`;

export const RUST = `
(function_item name: (_) @name body: (_) @body) @function
(function_signature_item name: (_) @name) @function
(struct_item name: (_) @name) @struct
(union_item name: (_) @name) @union
(enum_item name: (_) @name body: (_) @body) @enum
(enum_variant name: (_) @name) @constant
(trait_item name: (_) @name body: (_) @body) @trait
(impl_item type: (_) @name body: (_) @body) @impl
((mod_item name: (_) @name body: (_) @body) @module (#not-eq? @name "_"))
(type_item name: (_) @name) @type
(const_item name: (_) @name) @constant
(static_item name: (_) @name) @variable
(macro_definition name: (_) @name) @macro
(attribute_item) @decorator
`;

export const JAVA = `
(class_declaration name: (_) @name body: (_) @body) @class
(record_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @interface
(annotation_type_declaration name: (_) @name body: (_) @body) @interface
(enum_declaration name: (_) @name body: (_) @body) @enum
(method_declaration name: (_) @name body: (_)? @body) @method
(constructor_declaration name: (_) @name body: (_) @body) @method
(field_declaration declarator: (variable_declarator name: (_) @name)) @field
(enum_constant name: (_) @name) @constant
(constant_declaration declarator: (variable_declarator name: (_) @name)) @constant
[(annotation) (marker_annotation)] @decorator
`;

export const CPP = `
(function_definition declarator: (_) @declarator body: (_) @body) @function
(class_specifier name: (_) @name body: (_) @body) @class
(struct_specifier name: (_) @name body: (_) @body) @struct
(union_specifier name: (_) @name body: (_) @body) @union
(enum_specifier name: (_) @name body: (_) @body) @enum
(namespace_definition name: (_) @name body: (_) @body) @module
(field_declaration declarator: (function_declarator) @declarator default_value: (_)) @method
(enumerator name: (_) @name) @constant
(type_definition declarator: (_) @declarator) @type
(alias_declaration name: (_) @name) @type
(preproc_function_def name: (_) @name) @macro
(preproc_def name: (_) @name value: (_)) @macro
(declaration declarator: (init_declarator declarator: (_) @declarator "=")) @variable
(template_parameter_list) @decorator
`;

export const CSHARP = `
(class_declaration name: (_) @name body: (_)? @body) @class
(record_declaration name: (_) @name) @class
(struct_declaration name: (_) @name) @struct
(interface_declaration name: (_) @name) @interface
(enum_declaration name: (_) @name) @enum
(enum_member_declaration name: (_) @name) @constant
(delegate_declaration name: (_) @name) @type
(method_declaration name: (_) @name body: (_)? @body) @method
(constructor_declaration name: (_) @name body: (_)? @body) @method
(property_declaration name: (_) @name) @property
(field_declaration (variable_declaration (variable_declarator name: (_) @name))) @field
(attribute_list) @decorator
`;

export const RUBY = `
(method name: (_) @name) @function
(singleton_method name: (_) @name) @method
(class name: (_) @name) @class
(module name: (_) @name) @module
(assignment left: (constant) @name) @constant
((call method: (identifier) @_method arguments: (argument_list (simple_symbol) @name)) @field (#match? @_method "^attr_(reader|writer|accessor)$"))
(call method: (identifier) @callee arguments: (argument_list . [(string) (constant) (scope_resolution)] @name) block: (_) @body) @test
`;

export const PHP = `
(function_definition name: (_) @name body: (_) @body) @function
(method_declaration name: (_) @name body: (_)? @body) @method
(class_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @interface
(trait_declaration name: (_) @name body: (_) @body) @trait
(enum_declaration name: (_) @name body: (_) @body) @enum
(const_declaration (const_element . (name) @name)) @constant
(property_declaration (property_element (variable_name (name) @name))) @field
(enum_case name: (_) @name) @constant
(attribute_list) @decorator
`;

export const SHELL = `
(function_definition name: (_) @name body: (_) @body) @function
(program (variable_assignment name: (variable_name) @name) @variable)
(program (declaration_command (variable_assignment name: (variable_name) @name)) @variable)
`;

export const KOTLIN = `
(class_declaration "interface" (type_identifier) @name) @interface
(class_declaration (type_identifier) @name (enum_class_body) @body) @enum
(class_declaration (type_identifier) @name) @class
(object_declaration (type_identifier) @name) @class
(function_declaration (simple_identifier) @name (function_body)? @body) @function
(type_alias (type_identifier) @name) @type
(source_file (property_declaration (variable_declaration (simple_identifier) @name)) @variable)
(class_body (property_declaration (variable_declaration (simple_identifier) @name)) @field)
(class_parameter (binding_pattern_kind) . (simple_identifier) @name) @field
(enum_entry (simple_identifier) @name) @constant
(annotation) @decorator
`;

export const SWIFT = `
(class_declaration "struct" name: (_) @name body: (_) @body) @struct
(class_declaration "enum" name: (_) @name body: (_) @body) @enum
(class_declaration "extension" name: (_) @name body: (_) @body) @impl
(class_declaration name: (_) @name body: (_) @body) @class
(protocol_declaration name: (_) @name body: (_) @body) @interface
(function_declaration name: (simple_identifier) @name body: (_) @body) @function
(protocol_function_declaration name: (simple_identifier) @name) @method
(init_declaration "init" @name body: (_)? @body) @method
(typealias_declaration name: (type_identifier) @name) @type
(property_declaration name: (pattern (simple_identifier) @name)) @variable
(protocol_property_declaration name: (pattern (simple_identifier) @name)) @field
(enum_entry name: (simple_identifier) @name) @constant
(attribute) @decorator
`;

export const SCALA = `
(class_definition name: (_) @name body: (_)? @body) @class
(object_definition name: (_) @name body: (_)? @body) @class
(trait_definition name: (_) @name body: (_)? @body) @trait
(enum_definition name: (_) @name body: (_) @body) @enum
(function_definition name: (_) @name body: (_) @body) @function
(function_declaration name: (_) @name) @function
(type_definition name: (_) @name) @type
(val_definition pattern: (identifier) @name) @variable
(var_definition pattern: (identifier) @name) @variable
(class_parameter name: (_) @name) @field
(val_declaration name: (_) @name) @field
(simple_enum_case name: (_) @name) @constant
(annotation) @decorator
`;

/** A function's head, with its arguments or without. */
const ELIXIR_HEAD = '(identifier) @name (call target: (identifier) @name)';

// In Elixir a definition is a call of a macro such as `def`.
export const ELIXIR = `
((call target: (identifier) @_macro (arguments . (alias) @name) (do_block) @body) @module (#match? @_macro "^def(module|protocol|impl)$"))
((call target: (identifier) @_macro (arguments . [${ELIXIR_HEAD} (binary_operator left: [${ELIXIR_HEAD}] "when")]) (do_block)? @body) @function (#match? @_macro "^def(macro|guard|delegate)?p?$"))
(call target: (identifier) @callee (arguments . (string) @name) (do_block) @body) @test
`;

const DART_FUNCTIONS = ['function', 'getter', 'setter'].map((kind) => `(${kind}_signature name: (_) @name)`);
const DART_MEMBERS = [
  ...DART_FUNCTIONS,
  ...['constructor', 'factory_constructor'].map(
    (kind) => `(${kind}_signature (identifier) @name . (formal_parameter_list))`,
  ),
];
const DART_BODIES = ['class_body', 'extension_body', 'enum_body'];

export const DART = `
(class_definition name: (_) @name body: (_) @body) @class
(mixin_declaration (identifier) @name (class_body) @body) @trait
(extension_declaration class: (type_identifier) @name body: (_) @body) @impl
(enum_declaration name: (_) @name body: (_) @body) @enum
(type_alias . (type_identifier) @name) @type
${DART_FUNCTIONS.map((one) => `(program ${one} @function . (function_body) @tail)`).join('\n')}
${DART_BODIES.flatMap((body) => DART_MEMBERS.map((one) => `(${body} (method_signature ${one}) @method . (function_body) @tail)`)).join('\n')}
(declaration [${DART_MEMBERS.join(' ')}]) @method
(declaration (initialized_identifier_list (initialized_identifier . (identifier) @name))) @field
(static_final_declaration . (identifier) @name) @constant
(enum_constant name: (_) @name) @constant
(annotation) @decorator
`;
