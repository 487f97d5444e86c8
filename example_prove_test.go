package nimber_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/nimber/nimber"
)

func ExampleGame_Prove() {
	ctx := context.Background()
	divide, err := nimber.Load(ctx, "examples/divide.py", nil)
	if err != nil {
		log.Fatal(err)
	}
	found, err := divide.Prove(ctx, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.Status, found.Formula)

	wrong, err := divide.Prove(ctx, &nimber.ProveOptions{Claim: "m % 2 == 1"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(wrong.Status, "at", wrong.Counterexample)
	// Output:
	// proved m % 2 == 1 and n % 2 == 1
	// refuted at 1 2
}

func ExamplePattern_Emit() {
	takeaway, _ := nimber.Find("takeaway")
	found, err := takeaway.Prove(context.Background(), nil)
	if err != nil {
		log.Fatal(err)
	}
	function, _ := found.Emit("python")
	fmt.Printf("# %s\n%s", takeaway.Name(), function)
	// Output:
	// # takeaway
	// def is_p(n):
	//     """Whether the player to move loses. Proved by nimber for natural numbers with n >= 0."""
	//     return n % 4 == 0
}

func ExampleVerify() {
	ctx := context.Background()
	kayles, _ := nimber.Find("kayles")
	found, err := kayles.Prove(ctx, &nimber.ProveOptions{Grundy: true})
	if err != nil {
		log.Fatal(err)
	}
	certificate, _ := found.Certificate()

	theorem, err := nimber.Verify(ctx, certificate, nil)
	fmt.Println(theorem.Period, theorem.Preperiod, err)

	_, err = nimber.Verify(ctx, bytes.Replace(certificate, []byte(`"71"`), []byte(`"70"`), 1), nil)
	fmt.Println(errors.Is(err, nimber.ErrInvalid))
	// Output:
	// 12 71 <nil>
	// true
}
