using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Surefoot
{
    // Flat colours that stand in for a game's art.
    static class Placeholder
    {
        // From back to front.
        static readonly string[] Roles =
        {
            "zone", "ladder", "goal", "hazard", "door", "solid", "one_way", "platform", "adversary", "target", "item", "power_up", "health", "key", "console", "player",
        };
        static readonly Color[] Colours =
        {
            new Color(0.3f, 0.65f, 0.95f, 0.25f), new Color(0.54f, 0.43f, 0.12f), new Color(0.12f, 0.62f, 0.33f), new Color(0.84f, 0.16f, 0.16f),
            new Color(0.65f, 0.5f, 0.1f), new Color(0.36f, 0.27f, 0.21f), new Color(0.79f, 0.54f, 0.17f), new Color(0.35f, 0.5f, 0.65f),
            new Color(0.6f, 0.08f, 0.2f), new Color(0.56f, 0.25f, 0.75f), new Color(0.95f, 0.75f, 0.1f), new Color(0.1f, 0.7f, 0.9f),
            new Color(0.95f, 0.45f, 0.6f), new Color(1, 0.9f, 0.2f), new Color(0.2f, 0.45f, 0.85f), new Color(0.95f, 0.95f, 0.95f),
        };

        public static void Add(AssetImportContext ctx, SurefootLevel level, GameObject node, string role, string id, List<Vec> points)
        {
            const long LineThickness = 2 * Units.Pixel;
            Vec first = points.First(), last = points.Last();
            IEnumerable<Vec[]> quads = points.Count >= 3 ? Outline.Trapezoids(points) : new[]
            {
                first.X == last.X
                    ? new[] { first, last, last.Moved(LineThickness, 0), first.Moved(LineThickness, 0) }
                    : new[] { first, last, last.Moved(0, -LineThickness), first.Moved(0, -LineThickness) },
            };
            Vector3[] vertices = quads.SelectMany(q => q).Select(p => (Vector3)level.ToLocal(p)).ToArray();
            int order = System.Array.IndexOf(Roles, role);
            var mesh = new Mesh { name = $"{role} {id}", hideFlags = HideFlags.HideInHierarchy };
            if (vertices.Length > ushort.MaxValue) mesh.indexFormat = UnityEngine.Rendering.IndexFormat.UInt32;
            mesh.vertices = vertices;
            mesh.colors = Enumerable.Repeat(Colours[order], vertices.Length).ToArray();
            mesh.triangles = Enumerable.Range(0, vertices.Length / 4).SelectMany(q => new[] { 0, 2, 1, 0, 3, 2 }.Select(corner => 4 * q + corner)).ToArray();
            // Chunks have shapes of the same name.
            ctx.AddObjectToAsset(level.endless != null ? $"{level.name} {mesh.name}" : mesh.name, mesh);

            node.AddComponent<MeshFilter>().sharedMesh = mesh;
            Dress(node.AddComponent<MeshRenderer>(), role);
        }

        public static void Dress(Renderer renderer, string role)
        {
            renderer.sharedMaterial = AssetDatabase.GetBuiltinExtraResource<Material>("Sprites-Default.mat");
            renderer.sortingOrder = System.Array.IndexOf(Roles, role);
        }
    }
}
