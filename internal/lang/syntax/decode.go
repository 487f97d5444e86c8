package syntax

import (
	"encoding/binary"
	"regexp"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const saveAsUTF8 = "save the file as UTF-8"

var (
	newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

	// coding finds the declaration of PEP 263, on the first or second line.
	coding = regexp.MustCompile(`\A(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)`)

	utf8Names  = regexp.MustCompile(`(?i)^utf[-_]?8([-_]sig)?$`)
	asciiNames = regexp.MustCompile(`(?i)^((us-)?ascii|latin[-_]?1|iso-8859-(1|15)|(cp|windows-)125[0-8]|cp936|gbk|gb2312|gb18030|big5)$`)
)

// setSource stores source as the scanner wants it, or fails.
func (f *File) setSource(source string) {
	if len(source) > MaxSize {
		f.fail(0, "compute large tables instead of listing them", "the text is longer than 1 MiB")
	}
	switch {
	case strings.HasPrefix(source, "\xff\xfe"):
		source = f.fromUTF16(source[2:], binary.LittleEndian)
	case strings.HasPrefix(source, "\xfe\xff"):
		source = f.fromUTF16(source[2:], binary.BigEndian)
	default:
		source = strings.TrimPrefix(source, "\ufeff")
	}
	f.Source = newlines.Replace(source)
	for i, r := range f.Source {
		if r == 0 {
			f.fail(Pos(i), saveAsUTF8, "the text holds a NUL character")
		}
		if r == utf8.RuneError && !strings.HasPrefix(f.Source[i:], "\ufffd") {
			f.fail(Pos(i), saveAsUTF8, "the text is not valid UTF-8")
		}
	}
}

// fromUTF16 reads what Windows PowerShell writes when output is redirected.
func (f *File) fromUTF16(source string, order binary.ByteOrder) string {
	units := make([]uint16, len(source)/2)
	for i := range units {
		units[i] = order.Uint16([]byte(source[2*i : 2*i+2]))
	}
	text := string(utf16.Decode(units))
	if len(source)%2 != 0 || strings.ContainsRune(text, utf8.RuneError) {
		f.fail(0, saveAsUTF8, "the text is not valid UTF-16")
	}
	return text
}

// checkCoding refuses a declared encoding under which CPython would read other characters.
func (f *File) checkCoding() {
	match := coding.FindStringSubmatchIndex(f.Source)
	if match == nil {
		return
	}
	name := f.Source[match[2]:match[3]]
	ascii := utf8.RuneCountInString(f.Source) == len(f.Source)
	if !utf8Names.MatchString(name) && !(ascii && asciiNames.MatchString(name)) {
		f.fail(Pos(match[2]), saveAsUTF8+", and remove this line", "the encoding %s is not supported", name)
	}
}
