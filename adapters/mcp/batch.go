package mcp

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// batch gathers the replies to the calls of one line, which go out as one array.
type batch struct {
	waiting int
	replies [][]byte
}

// take adds a reply, which is nil for a cancelled call. With the last it returns the array, unless that is empty.
func (b *batch) take(reply []byte) []byte {
	if reply != nil {
		b.replies = append(b.replies, reply)
	}
	if b.waiting--; b.waiting > 0 || len(b.replies) == 0 {
		return nil
	}
	return slices.Concat([]byte("["), bytes.Join(b.replies, []byte(",")), []byte("]"))
}

// decodeBatch returns the messages of an array. An element that is none gets an error among the replies.
func (w *wire) decodeBatch(line []byte) (messages []jsonrpc.Message) {
	var elements []json.RawMessage
	if json.Unmarshal(line, &elements) != nil || len(elements) == 0 {
		return w.refuse(line, jsonrpc.CodeInvalidRequest, "the batch is empty")
	}
	b := &batch{waiting: 1} // for the decoding itself
	w.mu.Lock()
	for _, element := range elements {
		message, err := jsonrpc.DecodeMessage(element)
		if err != nil {
			b.replies = append(b.replies, refusal(element, jsonrpc.CodeInvalidRequest, notAMessage))
			continue
		}
		if req, ok := message.(*jsonrpc.Request); ok && req.IsCall() && req.Method != listenMethod {
			if _, pending := w.pending[req.ID]; pending || w.batches[req.ID] != nil {
				b.replies = append(b.replies, refusal(element, jsonrpc.CodeInvalidRequest, "a call with this id is under way"))
				continue
			}
			w.batches[req.ID] = b
			b.waiting++
		}
		messages = append(messages, message)
	}
	refusals := b.take(nil)
	w.mu.Unlock()
	_ = w.writeLine(refusals) // as in refuse
	return messages
}
