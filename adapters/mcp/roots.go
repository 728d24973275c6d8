package mcp

import (
	"context"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jarvis/app/repos"
)

const (
	// rootsPatience is how long a call waits for a client to name its folders.
	rootsPatience = 2 * time.Second
	// firstStateless is the protocol from which on a server cannot send requests, and hears of no change of roots.
	// It answers a call by asking for them, and the client repeats the call with the list.
	firstStateless = "2026-07-28"
	rootsInput     = "roots"
)

// roots follows the folders that a client has open. An editor starts a user's
// servers in the home folder, and has no other way to name its projects.
type roots struct {
	current atomic.Bool // false until the client has been asked, and after it has told of a change
	mu      sync.Mutex
	folders []string
}

// learn makes the client's first checkout the default one, unless the server was started in one, and returns
// the other checkouts. With askFirst, that is what the call has to be answered with.
//
//nolint:staticcheck // roots are deprecated in the newest protocol, and still part of it
func (r *roots) learn(ctx context.Context, uses Uses, req *sdk.CallToolRequest) (others []string, askFirst *sdk.CallToolResult) {
	if can := req.ClientCapabilities(); can == nil || can.RootsV2 == nil {
		return nil, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if version, _ := req.Params.Meta[sdk.MetaKeyProtocolVersion].(string); version >= firstStateless {
		listed, _ := req.Params.InputResponses[rootsInput].(*sdk.ListRootsResult)
		if listed == nil && req.Params.RequestState == "" {
			return nil, &sdk.CallToolResult{InputRequests: sdk.InputRequestMap{rootsInput: &sdk.ListRootsParams{}}, RequestState: rootsInput}
		}
		r.take(listed)
	} else if !r.current.Swap(true) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), rootsPatience)
		defer cancel()
		listed, _ := req.Session.ListRoots(ctx, nil) // a failure leaves the folders that are known
		r.take(listed)
	}
	return Use[repos.Admin](uses).UseClientFolders(ctx, r.folders), nil
}

//nolint:staticcheck // as for learn
func (r *roots) take(listed *sdk.ListRootsResult) {
	if listed == nil {
		return
	}
	r.folders = nil
	for _, root := range listed.Roots {
		if root == nil {
			continue
		}
		if u, err := url.Parse(root.URI); err == nil && u.Scheme == "file" && (u.Host == "" || u.Host == "localhost") {
			r.folders = append(r.folders, u.Path)
		}
	}
}
