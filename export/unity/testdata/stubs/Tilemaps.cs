using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public struct Vector3Int
    {
        public Vector3Int(int x, int y, int z) : this()
        {
            this.x = x;
            this.y = y;
        }

        public int x { get; set; }
        public int y { get; set; }
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public enum TextureFormat { RGBA32 = 4 }

    public enum FilterMode { Point, Bilinear, Trilinear }

    public sealed class Texture2D : Texture
    {
        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain) { this.height = height; }

        public static Texture2D whiteTexture { get; } = new Texture2D(4, 4, TextureFormat.RGBA32, false);
        public int height { get; internal set; }
        public FilterMode filterMode { get; set; }
    }

    public static class ImageConversion
    {
        // It reads the height from a PNG's header.
        public static bool LoadImage(this Texture2D tex, byte[] data)
        {
            tex.height = data[22] << 8 | data[23];
            return true;
        }
    }

    public enum SpriteMeshType { FullRect, Tight }

    public sealed class Sprite : Object
    {
        public Texture2D texture { get; private set; }
        public Rect rect { get; private set; }
        public float pixelsPerUnit { get; private set; }

        public static Sprite Create(Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit, uint extrude, SpriteMeshType meshType) =>
            new Sprite { texture = texture, rect = rect, pixelsPerUnit = pixelsPerUnit };
    }

    public sealed class Grid : Behaviour
    {
        public Vector3 cellSize { get; set; }
    }
}

namespace UnityEngine.Tilemaps
{
    public abstract class TileBase : ScriptableObject { }

    public class Tile : TileBase
    {
        public enum ColliderType { None, Sprite, Grid }

        public Sprite sprite { get; set; }
        public ColliderType colliderType { get; set; }
    }

    public sealed class Tilemap : Behaviour
    {
        // Unity has no such member.
        public readonly Dictionary<Vector3Int, TileBase> Cells = new Dictionary<Vector3Int, TileBase>();

        public void SetTile(Vector3Int position, TileBase tile) => Cells[position] = tile;
    }

    public sealed class TilemapRenderer : Renderer { }
}
