package syntax

// Parse parses a file. Any error is an *Error.
func Parse(name string, source []byte) (*File, error) {
	return nil, (&File{Name: name}).Errorf(0, "no parser")
}

// ParseExpr parses one expression, or several with commas between them. The
// body of the file is one ExprStmt, so it resolves and runs like any other.
func ParseExpr(name, source string) (*File, Expr, error) {
	return nil, nil, (&File{Name: name}).Errorf(0, "no parser")
}
