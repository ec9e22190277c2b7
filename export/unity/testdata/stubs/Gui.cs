using System;
using Stubs;

namespace UnityEngine
{
    public struct Rect
    {
        public Rect(float x, float y, float width, float height)
        {
            this.x = x;
            this.y = y;
            this.width = width;
            this.height = height;
        }

        public float x { get; set; }
        public float y { get; set; }
        public float width { get; set; }
        public float height { get; set; }
    }

    public sealed class Screen
    {
        public static int width => 1280;
        public static int height => 720;
    }

    public class Texture : Object { }

    public class GUI
    {
        public static Color color { get; set; }

        public static void Label(Rect position, string text) => Outside.Screen.Add(text);

        public static void DrawTexture(Rect position, Texture image) =>
            Outside.Screen.Add(FormattableString.Invariant($"{position.width:0}x{position.height:0} at {position.x:0},{position.y:0}"));
    }
}
