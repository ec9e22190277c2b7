using System;
using System.Collections.Generic;
using UnityEditor.AssetImporters;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Surefoot
{
    // Draws tiles on a Grid and a Tilemap. They have no collider: the solids' merged outline is exact, and has no seams.
    // The chunks of a pack share one of these, and so the texture and the tiles.
    sealed class TilemapBuilder
    {
        readonly AssetImportContext ctx;
        readonly Dictionary<Tuple<int, float>, Tile> tiles = new Dictionary<Tuple<int, float>, Tile>();
        Texture2D sheet;

        public TilemapBuilder(AssetImportContext ctx) { this.ctx = ctx; }

        // The side of a cell is in Unity's units. The map is a child of the grid.
        public void Build(Tiling tiling, float side, GameObject grid, GameObject map)
        {
            grid.AddComponent<Grid>().cellSize = new Vector3(side, side, 0);
            Tilemap tilemap = map.AddComponent<Tilemap>();
            Placeholder.Dress(map.AddComponent<TilemapRenderer>(), "solid");
            for (int column = 0; column < tiling.Columns; column++)
                for (int row = 0; row < tiling.Rows; row++)
                {
                    int slot = tiling.SlotAt(column, row);
                    if (slot >= 0) tilemap.SetTile(new Vector3Int(column, row, 0), TileIn(slot, side));
                }
        }

        Tile TileIn(int slot, float side)
        {
            Tile tile;
            if (tiles.TryGetValue(Tuple.Create(slot, side), out tile)) return tile;
            if (sheet == null) LoadSheet();
            // A texture's rows count from its bottom.
            var area = new Rect(slot % Sheet.Columns * Sheet.Side, sheet.height - (slot / Sheet.Columns + 1) * Sheet.Side, Sheet.Side, Sheet.Side);
            Sprite sprite = Sprite.Create(sheet, area, new Vector2(0.5f, 0.5f), Sheet.Side / side, 0, SpriteMeshType.FullRect);
            tile = ScriptableObject.CreateInstance<Tile>();
            tile.sprite = sprite;
            tile.colliderType = Tile.ColliderType.None;
            Keep(sprite, FormattableString.Invariant($"sprite {slot} at {side}"));
            Keep(tile, FormattableString.Invariant($"tile {slot} at {side}"));
            tiles[Tuple.Create(slot, side)] = tile;
            return tile;
        }

        void LoadSheet()
        {
            // Smoothing would blend each tile with its neighbours in the sheet.
            sheet = new Texture2D(2, 2, TextureFormat.RGBA32, false) { filterMode = FilterMode.Point };
            sheet.LoadImage(Convert.FromBase64String(Sheet.Png));
            Keep(sheet, "tile sheet");
        }

        void Keep(UnityEngine.Object asset, string name)
        {
            asset.name = name;
            asset.hideFlags = HideFlags.HideInHierarchy;
            ctx.AddObjectToAsset(name, asset);
        }
    }
}
