package main

// Temporal warns of a payload of 256 KB, refuses one of 2 MB, and ends a workflow whose history
// has 50 MB. A report or a witness may be larger than any of these. So such data is cut into parts,
// and each part is the argument of a workflow of its own that does nothing. The server keeps
// that for the namespace's retention period, and so no other store is needed.

import (
	"bytes"
	"compress/zlib"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/workflow"
)

const partSize = 240_000

// parcel is compressed data: the bytes themselves, or else the IDs of the workflows that have them.
type parcel struct {
	Data  []byte   `json:",omitempty"`
	Parts []string `json:",omitempty"`
}

func keepPart(workflow.Context, []byte) error { return nil }

// pack stores data, unless it can be compressed to mostInline bytes.
func (c *connection) pack(ctx context.Context, data []byte, mostInline int) (p parcel, err error) {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	if _, err := w.Write(data); err != nil {
		return p, err
	}
	if err := w.Close(); err != nil || packed.Len() <= mostInline {
		return parcel{Data: packed.Bytes()}, err
	}
	for part := range slices.Chunk(packed.Bytes(), partSize) {
		options := client.StartWorkflowOptions{ID: partID(part), TaskQueue: c.queue, WorkflowExecutionTimeout: collectionTime}
		if _, err := c.ExecuteWorkflow(ctx, options, storeWorkflow, part); err != nil {
			return p, fmt.Errorf("storing %d bytes on the server: %w", packed.Len(), err)
		}
		p.Parts = append(p.Parts, options.ID)
	}
	return p, nil
}

func partID(part []byte) string { return fmt.Sprintf("lutra-part-%x", sha256.Sum256(part)) }

func (c *connection) unpack(ctx context.Context, p parcel) ([]byte, error) {
	packed := slices.Clone(p.Data)
	for _, id := range p.Parts {
		part, err := c.readPart(ctx, id)
		if err != nil {
			return nil, fmt.Errorf("reading the workflow %s: %w", id, err)
		}
		packed = append(packed, part...)
	}
	r, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

func (c *connection) readPart(ctx context.Context, id string) (part []byte, err error) {
	events := c.GetWorkflowHistory(ctx, id, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
	if !events.HasNext() {
		return nil, errors.New("it has no history")
	}
	first, err := events.Next()
	if err != nil {
		return nil, err
	}
	err = converter.GetDefaultDataConverter().FromPayloads(first.GetWorkflowExecutionStartedEventAttributes().GetInput(), &part)
	if err == nil && partID(part) != id {
		err = errors.New("it does not hold the data that it is named for")
	}
	return part, err
}
