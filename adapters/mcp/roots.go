package mcp

import (
	"context"
	"net/url"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jarvis/app/repos"
)

// rootsPatience is how long a first call waits for a client to name its folders.
const rootsPatience = 2 * time.Second

// settle offers the client's roots as the working directory. An editor starts a
// user's servers in the home folder, and has no other way to name its project.
//
//nolint:staticcheck // roots are deprecated in the newest protocol only, where asking fails at once
func (s *Server) settle(ctx context.Context, session *sdk.ServerSession) {
	if hello := session.InitializeParams(); hello == nil || hello.Capabilities == nil || hello.Capabilities.RootsV2 == nil {
		return
	}
	Use[repos.Keeper](s.uses).Settle(ctx, func() (folders []string) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), rootsPatience)
		defer cancel()
		listed, err := session.ListRoots(ctx, nil)
		if err != nil {
			return nil
		}
		for _, root := range listed.Roots {
			if u, err := url.Parse(root.URI); err == nil && u.Scheme == "file" {
				folders = append(folders, u.Path)
			}
		}
		return folders
	})
}
