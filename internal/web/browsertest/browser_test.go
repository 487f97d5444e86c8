package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/nimber/nimber/internal/budget"
	"github.com/nimber/nimber/internal/web"
)

// patience is only for a test that fails.
const patience = 30 * time.Second

var stopBrowser = func() {}

func TestMain(m *testing.M) {
	defer func() { stopBrowser() }()
	m.Run()
}

// browser starts the one browser that the tests share.
var browser = sync.OnceValues(func() (context.Context, error) {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
			chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
			chromedp.Flag("force-prefers-reduced-motion", true)) // which shortens the computer's pause
		if os.Geteuid() == 0 {
			options = append(options, chromedp.NoSandbox) // it will not start as root otherwise
		}
		allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, _ := chromedp.NewContext(allocator)
		stopBrowser = stop
		return ctx, chromedp.Do(ctx)
	}
	return nil, exec.ErrNotFound
})

// watchFaults runs before each page's own scripts.
const watchFaults = `
	const fault = (text) => (sessionStorage.faults = (sessionStorage.faults ?? "") + text + "\n");
	addEventListener("error", (event) => fault(event.message));
	addEventListener("unhandledrejection", (event) => fault(event.reason?.stack));
	addEventListener("securitypolicyviolation", ({violatedDirective, blockedURI, sourceFile}) => {
		// Typing over coloured text makes the browser itself try to keep the colour.
		if (sourceFile || violatedDirective !== "style-src-attr") fault(violatedDirective + " " + blockedURI);
	});`

// tab is a page of a server of its own, so it starts with nothing saved. It fails
// the test on any uncaught error, or breach of the content security policy.
type tab struct {
	t   *testing.T
	ctx context.Context
	url string
}

func newTab(t *testing.T) *tab {
	parent, err := browser()
	if err == exec.ErrNotFound && os.Getenv("CI") == "" {
		t.Skip("no Chromium was found")
	} else if err != nil {
		t.Fatal("starting Chromium: ", err)
	}
	server := httptest.NewServer(web.New(web.Config{Loopback: true, NoStepLimit: true, Limits: budget.Limits{Memory: 256 << 20, Threads: 1}}))
	t.Cleanup(server.Close) // which waits for all work, so work that outlived its page would hang here
	ctx, closeTab := chromedp.NewContext(parent)
	t.Cleanup(closeTab)
	if _, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: watchFaults}); err != nil {
		t.Fatal(err)
	}
	p := &tab{t, ctx, server.URL + "/"}
	p.do(chromedp.EmulateViewport(1280, 900))
	t.Cleanup(func() {
		if faults := eval[string](p, `sessionStorage.faults ?? ""`); faults != "" {
			t.Error(faults)
		}
	})
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func eval[T any](p *tab, script string, args ...string) T {
	p.t.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](withArguments(script, args)))
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

func withArguments(script string, args []string) string {
	for i, arg := range args {
		quoted, _ := json.Marshal(arg)
		script = strings.ReplaceAll(script, fmt.Sprint("$", i+1), string(quoted))
	}
	return script
}

// open loads the page afresh.
func (p *tab) open(address string) {
	p.t.Helper()
	p.do(chromedp.Navigate(p.url + address))
	p.see("main", "")
}

// visit follows a link within the page.
func (p *tab) visit(hash string) {
	p.t.Helper()
	eval[bool](p, `(window.left = document.querySelector("main").firstElementChild, location.hash = $1, true)`, hash)
	p.until(`!window.left?.isConnected`)
}

func (p *tab) until(script string, args ...string) {
	p.t.Helper()
	script = withArguments(script, args)
	for start := time.Now(); time.Since(start) < patience; time.Sleep(15 * time.Millisecond) {
		// An error means that a page is loading.
		if holds, _ := chromedp.Run(p.ctx, chromedp.Evaluate[bool]("Boolean("+script+")")); holds {
			return
		}
	}
	p.t.Fatalf("waited in vain for %s on this page:\n%.3000s", script, eval[string](p, `location.hash + " " + document.body.innerText.replace(/\s+/g, " ")`))
}

// see waits for an element that holds some text.
func (p *tab) see(selector, text string) {
	p.t.Helper()
	p.until(`[...document.querySelectorAll($1)].some((element) => element.textContent.includes($2))`, selector, text)
}

// centre scrolls to an element, once there is one and no answer is about to shift it.
func (p *tab) centre(selector string) (x, y float64) {
	p.t.Helper()
	p.until(`document.querySelector($1)?.checkVisibility({visibilityProperty: true}) &&
		(document.querySelector($1).closest(".working") || !document.querySelector(".working"))`, selector)
	at := eval[[2]float64](p, `{
		const element = document.querySelector($1);
		element.scrollIntoView({block: "center"});
		const box = element.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2];
	}`, selector)
	return at[0], at[1]
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.do(chromedp.MouseClickXY(p.centre(selector)))
}

func (p *tab) press(keys string, options ...chromedp.KeyOption) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys, options...))
}

// fill replaces the text of a field, or of the editor.
func (p *tab) fill(selector, text string) {
	p.t.Helper()
	p.click(selector)
	eval[bool](p, `document.execCommand("selectAll")`)
	if _, err := chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
		p.t.Fatal(err)
	}
}

func (p *tab) choose(selector, value string) {
	p.t.Helper()
	p.see(selector, "")
	eval[bool](p, `{ const list = document.querySelector($1); list.value = $2; list.dispatchEvent(new Event("change", {bubbles: true})); }`, selector, value)
}
