package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// maxRequestBytes bounds one line of input. Real requests are a few hundred bytes.
	maxRequestBytes = 1 << 20
	// drainTime bounds the wait for unanswered requests once the input has ended.
	// It outlasts a request's own wait for a first index.
	drainTime = 30 * time.Second
	// listenMethod is the one request that is never answered while the session lasts.
	listenMethod = "subscriptions/listen"
	// firstUnbatched is the protocol that did away with JSON-RPC's batches.
	firstUnbatched = "2025-06-18"
)

// wire carries one JSON-RPC message per line. It stands in for the SDK's stdio
// transport, which ends the session at the first malformed line and drops the
// replies that are pending when the input ends.
type wire struct {
	in       *bufio.Reader
	messages chan jsonrpc.Message
	readErr  error // set before messages is closed
	batched  bool  // the handshake chose a protocol that has batches

	writing sync.Mutex
	out     io.Writer

	mu sync.Mutex
	// pending holds the calls not yet answered; false marks one that the client has cancelled.
	pending  map[jsonrpc.ID]bool
	batches  map[jsonrpc.ID]*batch // by the calls in them that are not yet answered
	answered chan struct{}

	closed    chan struct{}
	closeOnce sync.Once
}

func newWire(in io.Reader, out io.Writer) *wire {
	return &wire{
		in: bufio.NewReader(in), out: out,
		messages: make(chan jsonrpc.Message),
		pending:  map[jsonrpc.ID]bool{},
		batches:  map[jsonrpc.ID]*batch{},
		answered: make(chan struct{}, 1),
		closed:   make(chan struct{}),
	}
}

// Connect starts reading.
func (w *wire) Connect(context.Context) (sdk.Connection, error) {
	go w.readAll()
	return w, nil
}

func (w *wire) readAll() {
	defer close(w.messages)
	for w.readErr == nil {
		var line []byte
		line, w.readErr = w.readLine()
		for _, message := range w.decode(line) {
			select {
			case w.messages <- message:
			case <-w.closed:
				w.readErr = io.EOF
			}
		}
	}
}

// readLine keeps little more than maxRequestBytes of a line, and discards the rest.
func (w *wire) readLine() ([]byte, error) {
	var line []byte
	for {
		part, err := w.in.ReadSlice('\n')
		if len(line) <= maxRequestBytes {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// decode returns a line's messages. It answers a line that holds none with an error.
func (w *wire) decode(line []byte) []jsonrpc.Message {
	if len(line) > maxRequestBytes {
		return w.refuse(line, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the request is over %d bytes; send a shorter one", maxRequestBytes))
	}
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
	switch {
	case len(line) == 0:
		return nil
	case !json.Valid(line):
		return w.refuse(line, jsonrpc.CodeParseError, "the line is not valid JSON; send one JSON-RPC message per line")
	case line[0] == '[' && w.batched:
		return w.decodeBatch(line)
	case line[0] == '[':
		return w.refuse(line, jsonrpc.CodeInvalidRequest, "batches need a handshake for a protocol before "+firstUnbatched+"; send one JSON-RPC message per line")
	}
	message, err := jsonrpc.DecodeMessage(line)
	if err != nil {
		return w.refuse(line, jsonrpc.CodeInvalidRequest, notAMessage)
	}
	if req, ok := message.(*jsonrpc.Request); ok && req.Method == "initialize" {
		var hello struct{ ProtocolVersion string }
		w.batched = json.Unmarshal(req.Params, &hello) == nil && hello.ProtocolVersion < firstUnbatched &&
			slices.Contains(sdk.SupportedProtocolVersions(), hello.ProtocolVersion)
	}
	return []jsonrpc.Message{message}
}

const notAMessage = `this is not a JSON-RPC message; send an object with "jsonrpc":"2.0", "id" and "method"`

// refuse answers a line with an error, and returns no messages.
func (w *wire) refuse(line []byte, code int64, message string) []jsonrpc.Message {
	_ = w.writeLine(refusal(line, code, message)) // a broken output fails the next reply too, which ends the session
	return nil
}

func refusal(request []byte, code int64, message string) []byte {
	reply, _ := json.Marshal(map[string]any{ // of strings and numbers
		"jsonrpc": "2.0", "id": requestID(request), "error": jsonrpc.Error{Code: code, Message: message},
	})
	return reply
}

// requestID returns the id of a request that is readable as far as its id, and otherwise nil.
func requestID(line []byte) any {
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return nil
	}
	for {
		var value any
		key, err := decoder.Token()
		if err != nil || decoder.Decode(&value) != nil {
			return nil
		}
		switch value.(type) {
		case string, json.Number:
			if key == "id" {
				return value
			}
		}
	}
}

// Read returns the next message. At the end of the input it first waits for the pending replies.
func (w *wire) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message, ok := <-w.messages:
		if !ok {
			w.drain()
			return nil, w.readErr
		}
		if req, ok := message.(*jsonrpc.Request); ok && req.IsCall() && req.Method != listenMethod {
			w.mu.Lock()
			w.pending[req.ID] = true
			w.mu.Unlock()
		}
		return message, nil
	case <-w.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (w *wire) drain() {
	deadline := time.After(drainTime)
	for {
		w.mu.Lock()
		left := len(w.pending)
		w.mu.Unlock()
		if left == 0 {
			return
		}
		select {
		case <-w.answered:
		case <-w.closed:
			return
		case <-deadline:
			return
		}
	}
}

// DropResponse is how the SDK says that the client has cancelled a call, which then gets no reply.
func (w *wire) DropResponse(id jsonrpc.ID) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.pending[id] {
		w.pending[id] = false
	}
}

// Write sends one message, or keeps a reply until the rest of its batch is there.
func (w *wire) Write(_ context.Context, message jsonrpc.Message) error {
	line, err := encode(message)
	if err != nil {
		return fmt.Errorf("encoding a message: %w", err)
	}
	if reply, ok := message.(*jsonrpc.Response); ok {
		defer w.signalAnswered()
		line = w.settle(reply.ID, line)
	}
	return w.writeLine(line)
}

func encode(message jsonrpc.Message) ([]byte, error) {
	// The SDK has encoded the result, and EncodeMessage would scan and copy all of it once more.
	if reply, ok := message.(*jsonrpc.Response); ok && reply.Error == nil && len(reply.Result) > 0 {
		id, err := json.Marshal(reply.ID.Raw())
		return slices.Concat([]byte(`{"jsonrpc":"2.0","id":`), id, []byte(`,"result":`), reply.Result, []byte("}")), err
	}
	return jsonrpc.EncodeMessage(message)
}

// settle takes a call off the pending list, and returns what there is to write now that it has its reply.
// The SDK finishes the writes that it has begun before it closes the connection.
func (w *wire) settle(id jsonrpc.ID, reply []byte) []byte {
	w.mu.Lock()
	defer w.mu.Unlock()
	if wanted, known := w.pending[id]; known && !wanted {
		reply = nil
	}
	delete(w.pending, id)
	if b := w.batches[id]; b != nil {
		delete(w.batches, id)
		return b.take(reply)
	}
	return reply
}

func (w *wire) signalAnswered() {
	select {
	case w.answered <- struct{}{}:
	default:
	}
}

func (w *wire) writeLine(line []byte) error {
	if line == nil {
		return nil
	}
	w.writing.Lock()
	defer w.writing.Unlock()
	_, err := w.out.Write(append(line, '\n'))
	return err
}

// Close leaves the streams open: they are the caller's.
func (w *wire) Close() error {
	w.closeOnce.Do(func() { close(w.closed) })
	return nil
}

// SessionID is empty: a stream holds one session.
func (*wire) SessionID() string { return "" }
